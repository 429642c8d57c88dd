// Plays the steps that `web/browser/renderer.py` writes, with WebGL 2.

import { borrow } from "./python.js";

/** @typedef {import("pyodide/ffi").PyBuffer} Bytes */

export const WIDTH = 1280;
export const HEIGHT = 720;
const [QUADS, CLIP, CLEAR, LIGHT, SHIFT] = [0, 1, 2, 3, 4];
const WHOLE = [0, 0, WIDTH, HEIGHT];
const CORNER_BYTES = 20;
const QUAD_WORDS = 20;
const MOST_QUADS = 16384; // in one draw, so that an index fits in 16 bits
const PREAMBLE = "#version 300 es\nprecision highp float;";

export class Graphics {
  /** How many frames have been shown. */
  shown = 0;
  /** @type {import("./sheet.js").Box | undefined} If set, no more of a frame is drawn. */
  only;
  /** @type {Map<number, WebGLTexture>} */
  #textures = new Map();
  #lastId = 0;
  #offScreen = false;
  #bounds = WHOLE;
  /** @type {string[]} */
  #shaders = [];
  #gl;
  /** @type {ReturnType<typeof equip> | undefined} */
  #kit;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {() => void} restored Called after a lost context is back, with no textures.
   */
  constructor(gl, restored) {
    this.#gl = gl;
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.#textures.clear();
      this.useShaders(...this.#shaders);
      restored();
    });
  }

  /** @param {string[]} sources */
  useShaders(...sources) {
    this.#shaders = sources;
    if (!this.#gl.isContextLost()) this.#kit = equip(this.#gl, sources);
  }

  /** @type {(width: number, height: number) => number} */
  makeTexture(width, height) {
    this.#textures.set(++this.#lastId, texture(this.#gl, width, height, this.#gl.NEAREST));
    return this.#lastId;
  }

  /** @type {(id: number, x: number, y: number, across: number, up: number, data: Bytes) => void} */
  writeTexture(id, x, y, across, up, data) {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(id) ?? null);
    borrow(data, (pixels) =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, across, up, gl.RGBA, gl.UNSIGNED_BYTE, pixels),
    );
  }

  /** @param {number} id */
  dropTexture(id) {
    this.#gl.deleteTexture(this.#textures.get(id) ?? null);
    this.#textures.delete(id);
  }

  /** @param {boolean} offScreen A canvas of any other size than the picture's is drawn so too. */
  begin(offScreen) {
    const gl = this.#gl;
    if (!this.#kit) return;
    this.#bounds = (!offScreen && this.only) || WHOLE;
    this.#offScreen = offScreen || gl.canvas.width !== WIDTH || gl.canvas.height !== HEIGHT;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#offScreen ? this.#kit.framebuffer : null);
    gl.viewport(0, 0, WIDTH, HEIGHT);
    gl.enable(gl.SCISSOR_TEST);
    gl.useProgram(this.#kit.quads);
    gl.bindVertexArray(this.#kit.quadCorners);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#kit.stream);
  }

  /** @param {Bytes} steps */
  play(steps) {
    if (!this.#gl.isContextLost()) borrow(steps, (data) => this.#play(data));
  }

  /** @param {Uint8Array<ArrayBuffer>} data The steps are also the buffer of their own corners. */
  #play(data) {
    const gl = this.#gl;
    const whole = new Int32Array(data.buffer, data.byteOffset, data.length / 4);
    const real = new Float32Array(data.buffer, data.byteOffset, data.length / 4);
    const scissor = (/** @type {number} */ at) => {
      const [left, bottom] = [0, 1].map((n) => Math.max(real[at + n], this.#bounds[n]));
      const [right, top] = [2, 3].map((n) => Math.min(real[at + n], this.#bounds[n]));
      gl.scissor(left, bottom, Math.max(0, right - left), Math.max(0, top - bottom));
    };
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STREAM_DRAW);
    let [at, clipAt, light] = [0, 0, 1];
    while (at < whole.length) {
      const step = whole[at++];
      if (step === QUADS) {
        const [id, blend, count] = whole.subarray(at, at + 3);
        gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(id) ?? null);
        if (blend) gl.enable(gl.BLEND);
        else gl.disable(gl.BLEND);
        for (let first = 0; first < count; first += MOST_QUADS) {
          const start = 4 * (at + 3 + first * QUAD_WORDS);
          gl.vertexAttribPointer(0, 2, gl.FLOAT, false, CORNER_BYTES, start);
          gl.vertexAttribPointer(1, 2, gl.FLOAT, false, CORNER_BYTES, start + 8);
          gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, CORNER_BYTES, start + 16);
          const corners = 6 * Math.min(MOST_QUADS, count - first);
          gl.drawElements(gl.TRIANGLES, corners, gl.UNSIGNED_SHORT, 0);
        }
        at += 3 + count * QUAD_WORDS;
      } else if (step === CLIP) {
        clipAt = at;
        scissor(at);
        at += 4;
      } else if (step === CLEAR) {
        const [red, green, blue] = real.slice(at + 4, at + 7).map((part) => (part * light) / 255);
        scissor(at);
        gl.clearColor(red, green, blue, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
        scissor(clipAt);
        at += 7;
      } else if (step === LIGHT) {
        light = real[at++];
        gl.uniform1f(this.#kit?.light ?? null, light);
      } else if (step === SHIFT) {
        gl.uniform2f(this.#kit?.shift ?? null, real[at++], real[at++]);
      }
    }
  }

  present() {
    const gl = this.#gl;
    this.shown++;
    if (!this.#kit || !this.#offScreen) return;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.SCISSOR_TEST);
    gl.disable(gl.BLEND);
    gl.useProgram(this.#kit.scaler);
    gl.uniform1f(this.#kit.scale, Math.max(1.25, gl.drawingBufferWidth / WIDTH));
    gl.bindTexture(gl.TEXTURE_2D, this.#kit.picture);
    gl.bindVertexArray(this.#kit.screenCorners);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /** @type {(left: number, bottom: number, across: number, up: number) => Uint8Array} */
  read(left, bottom, across, up) {
    const pixels = new Uint8Array(4 * across * up);
    this.#gl.readPixels(left, bottom, across, up, this.#gl.RGBA, this.#gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }
}

/** @type {(gl: WebGL2RenderingContext, width: number, height: number, filter: number) => WebGLTexture} */
function texture(gl, width, height, filter) {
  const made = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, made);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return made;
}

/** @type {(gl: WebGL2RenderingContext, vertex: string, fragment: string, inputs: string[]) => WebGLProgram} */
function program(gl, vertex, fragment, inputs) {
  const made = gl.createProgram();
  for (const [kind, source] of new Map([
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    // WebGL must emulate flat shading on Direct3D and Metal, and a quad has one colour anyway.
    gl.shaderSource(shader, PREAMBLE + source.replace("flat ", ""));
    gl.compileShader(shader);
    gl.attachShader(made, shader);
  }
  for (const [place, name] of inputs.entries()) {
    gl.bindAttribLocation(made, place, name);
    gl.enableVertexAttribArray(place);
  }
  gl.linkProgram(made);
  if (!gl.getProgramParameter(made, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`A shader failed: ${gl.getProgramInfoLog(made)}`);
  }
  return made;
}

/**
 * All that a context needs before it can draw.
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} sources
 */
function equip(gl, [quadsVertex, quadsFragment, scaleVertex, scaleFragment]) {
  const quadCorners = gl.createVertexArray();
  gl.bindVertexArray(quadCorners);
  const quads = program(gl, quadsVertex, quadsFragment, ["position", "uv", "colour"]);
  const order = [0, 1, 2, 0, 2, 3];
  const indices = new Uint16Array(6 * MOST_QUADS).map(
    (_, n) => 4 * Math.floor(n / 6) + order[n % 6],
  );
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);

  const screenCorners = gl.createVertexArray();
  gl.bindVertexArray(screenCorners);
  const scaler = program(gl, scaleVertex, scaleFragment, ["in_vert", "in_uv"]);
  const corners = [-1, -1, 0, 0, 1, -1, 1, 0, -1, 1, 0, 1, 1, 1, 1, 1];
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(corners), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 16, 0);
  gl.vertexAttribPointer(1, 2, gl.FLOAT, false, 16, 8);

  const picture = texture(gl, WIDTH, HEIGHT, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, picture, 0);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);

  const uniforms = {
    light: gl.getUniformLocation(quads, "light"),
    shift: gl.getUniformLocation(quads, "shift"),
    scale: gl.getUniformLocation(scaler, "scale"),
  };
  const stream = gl.createBuffer();
  return { quads, quadCorners, stream, scaler, screenCorners, picture, framebuffer, ...uniforms };
}
