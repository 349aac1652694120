// The face, painted on the head from distances to simple shapes. Lengths are head radii from its
// middle.

// `figure::Face`.
struct Face {
    // The left eye's middle, and its radii.
    eye: vec4f,
    // Where the irises look, their radius, and how far the cheeks push the lower lids up.
    gaze: vec4f,
    // How open the eyes are, how far their lids droop outward, the brows' thickness, and the blush.
    lids: vec4f,
    // The brows' height, their inner ends' lift, and how much higher the left is than the right.
    brows: vec4f,
    // The mouth's height, half width, opening and curve.
    mouth: vec4f,
    iris: vec4f,
    brow: vec4f,
    cheek: vec4f,
}

const LASH = vec3f(0.17, 0.09, 0.12);

// Nearly the distance to an ellipse.
fn oval(p: vec2f, radii: vec2f) -> f32 {
    let scaled = length(p / radii);
    return (scaled - 1.0) * max(scaled, 1e-4) / max(length(p / (radii * radii)), 1e-4);
}

fn inside(distance: f32, pixel: f32) -> f32 {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

fn with_eyes(skin: vec3f, p: vec2f, pixel: f32) -> vec3f {
    let face = uniforms.face;
    let side = select(-1.0, 1.0, p.x > 0.0);
    let radii = face.eye.zw;
    let q = p - vec2f(face.eye.x * side, face.eye.y);
    let across = q.x / radii.x;
    let open = face.lids.x;
    // The upper lid is an arch when open and a hammock when shut.
    let upper = q.y - radii.y * (mix(-0.45, 1.08, open) - mix(-0.35, 0.4, open) * across * across - face.lids.y * across * side);
    let lower = radii.y * (mix(-1.1, -0.3, face.gaze.w) - 0.3 * face.gaze.w * across * across) - q.y;
    let ball = oval(q, radii);
    let opening = max(max(ball, 0.05 - open * 0.4), max(upper, lower));

    let from_iris = (q - face.gaze.xy + vec2f(0.018 * side, 0.0)) / vec2f(1.0, 1.12);
    let radius = face.gaze.z;
    let out = length(from_iris);
    var iris = face.iris.rgb * mix(1.45, 0.55, smoothstep(-radius, radius * 0.6, from_iris.y));
    iris = mix(iris, LASH, smoothstep(0.78, 1.0, out / radius) * 0.8);
    iris = mix(iris, LASH * 0.6, inside(out - radius * 0.58, pixel));
    var eye = mix(vec3f(1.0), vec3f(0.8, 0.82, 0.92), smoothstep(-0.11, 0.0, max(upper, q.y - radii.y)));
    eye = mix(eye, iris, inside(out - radius, pixel));
    let lights = min(length(from_iris - vec2f(-0.34, 0.36) * radius) - 0.33 * radius, length(from_iris - vec2f(0.4, -0.36) * radius) - 0.15 * radius);
    eye = mix(eye, vec3f(1.0), inside(lights, pixel));

    let top = max(smoothstep(-0.25, 0.7, q.y / radii.y), smoothstep(-0.07, 0.0, upper) * (1.0 - open * open));
    var colour = mix(skin, LASH, inside(opening - mix(0.007, 0.034, top), pixel) * mix(0.4, 1.0, top));
    colour = mix(colour, eye, inside(opening, pixel));
    let shut = max(abs(upper) - 0.022, abs(q.x) - radii.x * 0.95);
    return mix(colour, LASH, inside(shut, pixel) * (1.0 - smoothstep(0.1, 0.3, open)));
}

fn with_brows(skin: vec3f, p: vec2f, pixel: f32) -> vec3f {
    let face = uniforms.face;
    let outward = abs(p.x) - face.eye.x - 0.01;
    let along = clamp(outward, -0.125, 0.135);
    let height = face.brows.x + face.brows.z * sign(p.x) - face.brows.y * along - 1.9 * along * along;
    let brow = length(vec2f(outward - along, p.y - height)) - face.lids.z * (1.0 - 1.8 * along);
    return mix(skin, face.brow.rgb, inside(brow, pixel));
}

fn with_mouth(skin: vec3f, p: vec2f, pixel: f32) -> vec3f {
    let mouth = uniforms.face.mouth;
    let along = clamp(p.x, -mouth.y, mouth.y);
    let q = vec2f(p.x, p.y - mouth.x - mouth.w * along * along);
    // A smile opens downward from a level upper lip; any other mouth opens both ways.
    let upper_share = mix(0.42, 0.07, smoothstep(0.2, 1.0, mouth.w));
    let radii = max(mouth.z * vec2f(upper_share, 1.0 - upper_share), vec2f(0.012));
    let opening = oval(q, vec2f(mouth.y, select(radii.y, radii.x, q.y > 0.0)));
    let corner = vec2f(abs(p.x), p.y - mouth.x) - vec2f(mouth.y, mouth.w * mouth.y * mouth.y);
    let closed = select(length(corner), abs(q.y) * inverseSqrt(1.0 + 4.0 * mouth.w * mouth.w * along * along), corner.x < 0.0);
    let lips = min(max(opening - 0.016, corner.x - 0.014), closed - mix(0.021, 0.008, smoothstep(0.05, 0.12, mouth.z)));
    let tongue = oval(q + vec2f(0.0, radii.y * 1.02), vec2f(mouth.y * 0.66, radii.y * 0.5));
    let teeth = max(radii.x - min(0.062, mouth.z * 0.3) - q.y, 0.15 - mouth.y);
    var within = mix(vec3f(0.43, 0.1, 0.16), vec3f(0.97, 0.47, 0.5), inside(tongue, pixel));
    within = mix(within, vec3f(1.0), inside(teeth, pixel));
    let colour = mix(skin, vec3f(0.42, 0.14, 0.16), inside(lips, pixel));
    return mix(colour, within, inside(opening + 0.004, pixel) * smoothstep(0.03, 0.07, mouth.z));
}

@fragment
fn head(surface: Surface) -> @location(0) vec4f {
    let face = uniforms.face;
    let p = surface.local.xy;
    let pixel = min(length(fwidth(p)) * 0.75, 0.1);
    let from_cheek = (vec2f(abs(p.x), p.y) - vec2f(0.6, face.eye.y - 0.36)) / vec2f(0.25, 0.18);
    let blush = (1.0 - smoothstep(0.25, 1.0, length(from_cheek))) * face.lids.w;
    let skin = lit(surface.paint.rgb, surface, 0.0);
    var colour = with_brows(mix(skin, face.cheek.rgb, blush), p, pixel);
    colour = with_mouth(with_eyes(colour, p, pixel), p, pixel);
    return vec4f(select(skin, colour, surface.local.z > 0.0), 1.0);
}
