/** Draws the triangles of a draw list with WebGL 2, through the wall's own shaders. */

import type { Bytes } from "../engine";
import type { Batch, Layer, PaintKit, Span } from "../protocol";

export type Size = [width: number, height: number];
/** A game's pictures, decoded, by their files' names. */
export type Pictures = Map<string, HTMLCanvasElement>;

/** The bytes of a `Vertex` and of a `Part`, as the `compose` crate lays them out. */
const VERTEX_BYTES = 20;
const PART_BYTES = 136;
/** How many numbers each of a part's attributes has. */
const PART_ATTRIBUTES = [4, 4, 4, 4, 4, 4, 4, 4, 2];
/** The shaders' uniforms are the frame's size, and then a face. */
const FACE_AT = 16;
const UNIFORM_BYTES = FACE_AT + 128;
const SAMPLES = 4;

export class Renderer {
  private readonly shaders: Record<string, string>;
  private readonly programs = new Map<string, WebGLProgram>();
  private readonly textures = new WeakMap<HTMLCanvasElement, WebGLTexture>();
  private readonly flat: WebGLVertexArrayObject;
  private readonly solid: WebGLVertexArrayObject;
  private readonly vertices: WebGLBuffer;
  private readonly parts: WebGLBuffer;
  /** The figures are drawn here, with several samples to a pixel. Flat shapes smooth their own edges. */
  private readonly figures: WebGLFramebuffer;
  private readonly colour: WebGLRenderbuffer;
  private readonly depth: WebGLRenderbuffer;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    kit: PaintKit,
    bytes: Bytes,
  ) {
    this.shaders = kit.shaders;
    this.figures = gl.createFramebuffer();
    this.colour = gl.createRenderbuffer();
    this.depth = gl.createRenderbuffer();
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.UNIFORM_BUFFER, UNIFORM_BYTES, gl.DYNAMIC_DRAW);

    this.flat = gl.createVertexArray();
    gl.bindVertexArray(this.flat);
    this.newBuffer(gl.ELEMENT_ARRAY_BUFFER);
    this.vertices = this.newBuffer(gl.ARRAY_BUFFER);
    this.attribute(0, 2, gl.FLOAT, VERTEX_BYTES, 0);
    this.attribute(1, 2, gl.FLOAT, VERTEX_BYTES, 8);
    this.attribute(2, 4, gl.UNSIGNED_BYTE, VERTEX_BYTES, 16);

    this.solid = gl.createVertexArray();
    gl.bindVertexArray(this.solid);
    this.newBuffer(gl.ELEMENT_ARRAY_BUFFER);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes.subarray(...kit.indices), gl.STATIC_DRAW);
    this.newBuffer(gl.ARRAY_BUFFER);
    gl.bufferData(gl.ARRAY_BUFFER, bytes.subarray(...kit.points), gl.STATIC_DRAW);
    this.attribute(0, 4, gl.FLOAT, 0, 0);
    this.parts = this.newBuffer(gl.ARRAY_BUFFER);
    PART_ATTRIBUTES.forEach((count, at) => {
      this.attribute(at + 1, count, gl.FLOAT, PART_BYTES, at * 16);
      gl.vertexAttribDivisor(at + 1, 1);
    });
  }

  /** What has been drawn since the last `clear`. */
  get canvas(): CanvasImageSource {
    return this.gl.canvas;
  }

  /** The browser has taken the GPU away, and nothing more can be drawn. */
  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  /** Begins a transparent picture. */
  clear([width, height]: Size): void {
    const { gl } = this;
    if (gl.canvas.width !== width || gl.canvas.height !== height) this.resize(width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  drawLayer(layer: Layer, bytes: Bytes, pictures: Pictures): void {
    const { gl } = this;
    gl.bindVertexArray(this.flat);
    this.upload(this.vertices, bytes, layer.vertices);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, bytes.subarray(...layer.indices), gl.STREAM_DRAW);
    gl.enable(gl.BLEND);
    for (const { indices, picture } of layer.runs) {
      const source = picture === null ? undefined : pictures.get(picture);
      if (source) this.bindPicture(source);
      this.useProgram("flat/place", source ? "flat/pictured" : "flat/plain");
      const [start, end] = indices;
      gl.drawElements(gl.TRIANGLES, end - start, gl.UNSIGNED_INT, start * 4);
    }
    gl.disable(gl.BLEND);
  }

  /** Replaces the picture with one of these parts alone. */
  drawParts(batches: Batch[], bytes: Bytes): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.figures);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.bindVertexArray(this.solid);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.cullFace(gl.BACK);
    for (const batch of batches) {
      const face = bytes.subarray(...batch.face);
      if (face.length > 0) gl.bufferSubData(gl.UNIFORM_BUFFER, FACE_AT, face);
      this.useProgram("solid/surface", `solid/${batch.shader}`);
      this.drawBatch(batch, bytes);
    }
    // Outlines come last, when the depth test throws away all but their rims.
    gl.cullFace(gl.FRONT);
    this.useProgram("solid/hull", "solid/line");
    for (const batch of batches) this.drawBatch(batch, bytes);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.DEPTH_TEST);

    const { width, height } = gl.canvas;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  private drawBatch({ indices: [start, end], parts }: Batch, bytes: Bytes): void {
    const { gl } = this;
    const count = (parts[1] - parts[0]) / PART_BYTES;
    this.upload(this.parts, bytes, parts);
    gl.drawElementsInstanced(gl.TRIANGLES, end - start, gl.UNSIGNED_SHORT, start * 2, count);
  }

  private resize(width: number, height: number): void {
    const { gl } = this;
    gl.canvas.width = width;
    gl.canvas.height = height;
    gl.viewport(0, 0, width, height);
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, new Float32Array([width, height]));
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.figures);
    const attach = (buffer: WebGLRenderbuffer, format: GLenum, attachment: GLenum): void => {
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    };
    attach(this.colour, gl.RGBA8, gl.COLOR_ATTACHMENT0);
    attach(this.depth, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  private newBuffer(target: GLenum): WebGLBuffer {
    const buffer = this.gl.createBuffer();
    this.gl.bindBuffer(target, buffer);
    return buffer;
  }

  private attribute(location: number, count: number, type: GLenum, stride: number, offset: number): void {
    const { gl } = this;
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, count, type, type === gl.UNSIGNED_BYTE, stride, offset);
  }

  private upload(buffer: WebGLBuffer, bytes: Bytes, span: Span): void {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, bytes.subarray(...span), gl.STREAM_DRAW);
  }

  private bindPicture(source: HTMLCanvasElement): void {
    const { gl } = this;
    const known = this.textures.get(source);
    const texture = known ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known) return;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    this.textures.set(source, texture);
  }

  /** Draws from now on with these two entry points. */
  private useProgram(vertex: string, fragment: string): void {
    const program = this.programs.get(fragment) ?? this.link(vertex, fragment);
    this.programs.set(fragment, program);
    this.gl.useProgram(program);
  }

  private link(vertex: string, fragment: string): WebGLProgram {
    const { gl } = this;
    const program = gl.createProgram();
    const attach = (type: GLenum, name: string): void => {
      const shader = gl.createShader(type);
      if (!shader) return;
      gl.shaderSource(shader, this.shaders[name] ?? "");
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    };
    attach(gl.VERTEX_SHADER, vertex);
    attach(gl.FRAGMENT_SHADER, fragment);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !this.isLost) {
      throw new Error(`the shader ${fragment} failed: ${gl.getProgramInfoLog(program)}`);
    }
    return program;
  }
}
