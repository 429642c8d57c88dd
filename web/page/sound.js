// Plays what `web/browser/speaker.py` asks for. Browsers allow sound only after a gesture, and
// the recordings arrive after the first frame, so a tune or a loop starts as soon as it can.

import { download, site, unpack } from "./site.js";

/**
 * @typedef {object} Voice
 * @property {string} name
 * @property {number} gain
 * @property {number} pitch
 * @property {boolean} looped
 * @property {boolean} paused
 * @property {number} played Seconds, up to the last pause.
 * @property {{source: AudioBufferSourceNode, volume: GainNode, began: number}} [live]
 */

const WAV_HEADER = 44;
const GLIDE = 0.01; // seconds; a sudden change of gain clicks
// MP3 decoders add different amounts of silence. The build repeats a tune's start at its end, so
// a loop of the right length from this far in has no seam in any of them.
const LOOP_FROM = 0.25;
const TUNES_KEPT = 2; // decoded, at about 8 MB each

export class Sound {
  /** @type {AudioContext | undefined} */
  context;
  /** @type {Map<number, Voice>} */
  voices = new Map();
  #lastId = 0;
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  #effects = new Map();
  /** @type {Map<string, AudioBuffer | null>} Null while a tune is on its way. */
  #buffers = new Map();

  constructor() {
    for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      addEventListener(gesture, () => this.wake(), { capture: true });
    }
  }

  async fetchEffects() {
    this.#effects = new Map(unpack(await download(site.files.effects)));
    this.#startWaiting();
  }

  wake() {
    if (!globalThis.AudioContext || this.context?.state === "running") return;
    this.context ??= new AudioContext({ latencyHint: "interactive" });
    this.context.resume().then(
      () => this.#startWaiting(),
      () => {},
    );
  }

  rest() {
    this.context?.suspend().catch(() => {});
  }

  /** @param {string} name */
  seconds(name) {
    return site.seconds[name] ?? 0;
  }

  /** @type {(name: string, gain: number, pitch: number, looped: boolean) => number} */
  play(name, gain, pitch, looped) {
    const voice = { name, gain, pitch, looped, paused: false, played: 0 };
    this.voices.set(++this.#lastId, voice);
    this.#start(voice);
    return this.#lastId;
  }

  /** @type {(id: number, gain: number, pitch: number, paused: boolean) => void} */
  change(id, gain, pitch, paused) {
    const voice = this.voices.get(id);
    if (!voice) return;
    const resumed = voice.paused && !paused;
    Object.assign(voice, { gain, pitch, paused });
    if (paused) this.#silence(voice);
    else if (resumed) this.#start(voice);
    else if (voice.live) {
      const { source, volume } = voice.live;
      volume.gain.setTargetAtTime(gain, source.context.currentTime, GLIDE);
      source.playbackRate.value = pitch;
    }
  }

  /** @param {number} id */
  stop(id) {
    const voice = this.voices.get(id);
    if (voice) this.#silence(voice);
    this.voices.delete(id);
  }

  #startWaiting() {
    for (const voice of this.voices.values()) if (voice.looped) this.#start(voice);
  }

  /** @param {Voice} voice */
  #start(voice) {
    const context = this.context;
    if (!context || voice.live || voice.paused) return;
    const buffer = this.#buffer(context, voice.name);
    if (!buffer) return;
    const seconds = this.seconds(voice.name);
    const loopStart = voice.name in site.tunes ? LOOP_FROM : 0;
    const loop = { loop: voice.looped, loopStart, loopEnd: loopStart + seconds };
    const source = new AudioBufferSourceNode(context, {
      buffer,
      playbackRate: voice.pitch,
      ...loop,
    });
    const volume = new GainNode(context, { gain: voice.gain });
    source.connect(volume).connect(context.destination);
    source.start(0, voice.played % seconds);
    voice.live = { source, volume, began: context.currentTime };
  }

  /** @param {Voice} voice */
  #silence(voice) {
    if (!voice.live) return;
    const { source, volume, began } = voice.live;
    const now = source.context.currentTime;
    volume.gain.setTargetAtTime(0, now, GLIDE);
    source.stop(now + 5 * GLIDE);
    voice.played += now - began;
    voice.live = undefined;
  }

  /** @type {(context: AudioContext, name: string) => AudioBuffer | null | undefined} */
  #buffer(context, name) {
    const wav = this.#effects.get(name);
    if (this.#buffers.has(name)) return this.#buffers.get(name);
    if (wav) this.#buffers.set(name, fromWav(wav));
    else if (name in site.tunes) this.#fetchTune(context, name);
    return this.#buffers.get(name);
  }

  /** @type {(context: AudioContext, name: string) => Promise<void>} */
  async #fetchTune(context, name) {
    const tunes = [...this.#buffers.keys()].filter((other) => other in site.tunes);
    for (const old of tunes.reverse().slice(TUNES_KEPT - 1)) this.#buffers.delete(old);
    this.#buffers.set(name, null);
    try {
      this.#buffers.set(name, await context.decodeAudioData(await download(site.tunes[name])));
      this.#startWaiting();
    } catch {
      this.#buffers.delete(name); // It is tried again when it is next asked for.
    }
  }
}

/**
 * `decodeAudioData` would make an effect's first play late.
 * @param {Uint8Array<ArrayBuffer>} wav 16-bit mono.
 */
function fromWav(wav) {
  const sampleRate = new DataView(wav.buffer, wav.byteOffset).getUint32(24, true);
  const samples = new Int16Array(wav.slice(WAV_HEADER).buffer);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  const channel = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
  return buffer;
}
