// Flat shapes, pictures, and the figures' layer. Colours are multiplied by their alpha.

@group(0) @binding(0) var<uniform> frame_size: vec4f;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;
@group(1) @binding(0) var figures: texture_multisampled_2d<f32>;

struct Point {
    @builtin(position) at: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    @location(1) @interpolate(linear) colour: vec4f,
}

@vertex
fn place(@location(0) at: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Point {
    return Point(vec4f((at / frame_size.xy - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), uv, colour);
}

@fragment
fn plain(point: Point) -> @location(0) vec4f {
    return point.colour;
}

@fragment
fn pictured(point: Point) -> @location(0) vec4f {
    return textureSampleBias(picture, smoothly, point.uv, -0.5) * point.colour;
}

@fragment
fn resolved(point: Point) -> @location(0) vec4f {
    let at = vec2i(point.at.xy);
    return 0.25 * (textureLoad(figures, at, 0) + textureLoad(figures, at, 1)
        + textureLoad(figures, at, 2) + textureLoad(figures, at, 3));
}
