// Parts, bent into shape and lit. Lengths are pixels from the frame's top left; Y is up and Z is
// toward the viewer.

struct Uniforms {
    frame_size: vec4f,
    face: Face,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

// `figure::Part`, after the point of the mesh.
struct Corner {
    @location(0) point: vec4f,
    @location(1) start: vec4f,
    @location(2) middle: vec4f,
    @location(3) end: vec4f,
    @location(4) across: vec4f,
    @location(5) form: vec4f,
    @location(6) paint: vec4f,
    @location(7) emblem: vec4f,
    @location(8) shade: vec4f,
    @location(9) finish: vec2f,
}

struct Shaped {
    at: vec3f,
    normal: vec3f,
    // From the part's middle, along its own axes, in its radii.
    local: vec3f,
}

struct Surface {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(linear) normal: vec3f,
    @location(1) @interpolate(linear) local: vec3f,
    // From the middle of the head's shadow, in head radii; Z is how far behind the head.
    @location(2) @interpolate(linear) shade: vec3f,
    @location(3) @interpolate(flat) paint: vec4f,
    @location(4) @interpolate(flat) emblem: vec4f,
    @location(5) @interpolate(flat) glow: f32,
}

struct Line {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(flat) colour: vec3f,
}

const SUN = vec3f(-0.42, 0.6, 0.681);
const GLINT = vec3f(-0.3, 0.42, 0.857);

// max(u, 0) and its slope, with the corner rounded off over `k` to each side.
fn ramp(u: f32, k: f32) -> vec2f {
    let within = clamp(u + k, 0.0, 2.0 * k);
    return vec2f(within * within / (4.0 * k) + max(u - k, 0.0), within / (2.0 * k));
}

fn shape(corner: Corner) -> Shaped {
    let ball = corner.point.xyz;
    let onward = ramp(corner.point.w, corner.form.z);
    let backward = ramp(-corner.point.w, corner.form.z);
    let spine = corner.middle + (corner.end - corner.middle) * onward.x + (corner.start - corner.middle) * backward.x;
    let slope = (corner.end - corner.middle) * onward.y - (corner.start - corner.middle) * backward.y;
    let speed = max(length(slope.xyz), 1e-6);
    let y = slope.xyz / speed;
    let x = normalize(corner.across.xyz - y * dot(corner.across.xyz, y));
    let axes = mat3x3f(x, y, cross(x, y));
    let stretch = vec3f(1.0, select(corner.form.x, corner.form.y, ball.y > 0.0), corner.across.w);
    if corner.form.w == -1.0 {
        let half = stretch * spine.w;
        let edge = min(0.6 * min(half.x, min(half.y, half.z)), 0.012 * uniforms.frame_size.y);
        let eighth = select(sign(ball), vec3f(0.0), abs(ball) < vec3f(1e-6));
        return Shaped(corner.middle.xyz + axes * (eighth * (half - edge) + ball * edge), normalize(axes * ball), vec3f(0.0));
    }
    let jowl = 1.0 - corner.form.w * ball.y;
    let at = spine.xyz + axes * (ball * stretch * vec3f(jowl, 1.0, 1.0)) * spine.w;
    let normal = ball / stretch - vec3f(0.0, slope.w / speed * length(ball.xz), 0.0);
    return Shaped(at, normalize(axes * normal), (at - corner.middle.xyz) * axes / corner.middle.w);
}

fn clip(at: vec3f) -> vec4f {
    let size = uniforms.frame_size.xy;
    return vec4f(at.xy / size * 2.0 + vec2f(-1.0, 1.0), 0.5 - at.z / (3.0 * min(size.x, size.y)), 1.0);
}

@vertex
fn surface(corner: Corner) -> Surface {
    let shaped = shape(corner);
    // The head's shadow falls more steeply than the light, so as to sit under the chin.
    let from_head = (shaped.at - corner.shade.xyz) / corner.shade.w;
    let shade = vec3f(from_head.x - 0.12, from_head.y + 0.42, from_head.z);
    return Surface(clip(shaped.at), shaped.normal, shaped.local, shade, corner.paint, corner.emblem, corner.finish.y);
}

// A slightly larger copy, of which only the far side is drawn, makes the outline.
@vertex
fn hull(corner: Corner) -> Line {
    let shaped = shape(corner);
    let colour = corner.paint.rgb * (corner.paint.rgb * 0.35 + 0.3) * vec3f(1.0, 0.88, 0.95);
    return Line(clip(shaped.at + shaped.normal * corner.finish.x), colour + vec3f(0.03, 0.02, 0.07));
}

@fragment
fn line(line: Line) -> @location(0) vec4f {
    return vec4f(line.colour, 1.0);
}

// Soft sunlight that wraps round, warm shadows, light bounced off the ground, and a rim from the
// sky.
fn lit(colour: vec3f, surface: Surface, shadow: f32) -> vec3f {
    let normal = normalize(surface.normal);
    let sun = smoothstep(-0.15, 0.95, dot(normal, SUN)) * (1.0 - shadow);
    let shaded = colour * (colour * 0.2 + vec3f(0.62, 0.55, 0.62));
    var light = mix(shaded, colour * 1.04 + 0.012, max(sun, surface.glow));
    let edge = 1.0 - max(normal.z, 0.0);
    light += colour * 0.16 * edge * max(-normal.y, 0.0);
    light += (1.0 - light) * vec3f(0.8, 0.85, 0.85) * smoothstep(0.3, 0.95, edge) * max(normal.x * 0.7 + normal.y * 0.3, 0.0);
    let glint = smoothstep(0.86, 1.02, dot(normal, GLINT));
    return light + (0.35 + 0.65 * colour) * glint * surface.paint.a * 0.3 * (1.0 - shadow);
}

fn head_shadow(surface: Surface) -> f32 {
    let within = 1.0 - smoothstep(0.7, 1.12, length(surface.shade.xy));
    return 0.8 * within * (1.0 - smoothstep(0.55, 1.0, surface.shade.z)) * (1.0 - smoothstep(-0.5, -0.1, surface.shade.y));
}

@fragment
fn plain(surface: Surface) -> @location(0) vec4f {
    return vec4f(lit(surface.paint.rgb, surface, head_shadow(surface)), 1.0);
}

// The distance to a five-pointed star of radius 1.
fn star(point: vec2f) -> f32 {
    const FOLD = vec2f(0.809017, -0.587785);
    const BACK = vec2f(-0.809017, -0.587785);
    const SIDE = vec2f(0.3056, -0.5793);
    var p = vec2f(abs(point.x), point.y);
    p -= 2.0 * max(dot(FOLD, p), 0.0) * FOLD;
    p -= 2.0 * max(dot(BACK, p), 0.0) * BACK;
    p = vec2f(abs(p.x), p.y - 1.0);
    let along = clamp(dot(p, SIDE) / dot(SIDE, SIDE), 0.0, 1.0);
    return length(p - SIDE * along) * sign(p.y * SIDE.x - p.x * SIDE.y);
}

// From the nearest of points that lie in rows, of which every other one is shifted by half a step.
fn in_lattice(p: vec2f, spacing: vec2f) -> vec2f {
    let row = floor(p.y / spacing.y + 0.5);
    return (fract(p / spacing + vec2f(0.5 + 0.5 * row, 0.5)) - 0.5) * spacing;
}

// The distance to a team's pattern. `kind` is a `kit::Pattern`: stars, stripes, dots or zigzags.
fn pattern(p: vec2f, kind: f32) -> f32 {
    let stars = star((in_lattice(p, vec2f(1.04, 0.8)) + vec2f(0.0, 0.03)) / 0.35) * 0.35 - 0.035;
    // There are only two stripes, because many narrow ones would flicker as a dancer sways.
    let stripes = abs(abs(p.x) - 0.42) - 0.2;
    // The dots are small and many, so that from across a room they are not taken for stars.
    let dots = length(in_lattice(p, vec2f(0.6, 0.48))) - 0.165;
    let rise = abs(fract(p.x / 0.8) - 0.5) * 0.8;
    let zigzags = (abs(fract((p.y + rise) / 0.8) - 0.5) * 0.8 - 0.16) * 0.7;
    let chosen = select(select(stars, stripes, kind > 2.5), select(dots, zigzags, kind > 4.5), kind > 3.5);
    // It runs from the collar to the waist, like a top.
    return max(chosen, abs(p.y) - 1.2);
}

// The emblem's alpha is 0 for a round tummy, 1 for a star, and more for a team's pattern.
@fragment
fn chest(surface: Surface) -> @location(0) vec4f {
    let p = surface.local.xy;
    let pixel = length(fwidth(p)) * 0.7;
    let starred = star((p - vec2f(0.0, 0.1)) / 0.46) * 0.46 - 0.055;
    let tummy = oval(p + vec2f(0.0, 0.42), vec2f(0.66, 0.85));
    var edge = select(tummy, starred, surface.emblem.a > 0.5);
    if surface.emblem.a > 1.5 {
        edge = pattern(p, surface.emblem.a);
    }
    let cover = inside(edge, pixel) * step(0.0, surface.local.z);
    return vec4f(lit(mix(surface.paint.rgb, surface.emblem.rgb, cover), surface, head_shadow(surface)), 1.0);
}

