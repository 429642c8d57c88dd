// Draws the letters that our pixel font lacks, with the fonts that the device has.

const FAMILIES = '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';
const scratch = document.createElement("canvas");

/**
 * The letter's ink, a byte a pixel: `em` rows above the baseline and `drop` below.
 * @type {(letter: string, em: number, drop: number) => Uint8Array}
 */
export function letter(letter, em, drop) {
  const pen = /** @type {CanvasRenderingContext2D} */ (
    scratch.getContext("2d", { willReadFrequently: true })
  );
  const font = `${em}px ${FAMILIES}`;
  pen.font = font;
  scratch.width = Math.max(1, Math.round(pen.measureText(letter).width)) + 1;
  scratch.height = em + drop;
  pen.font = font; // A new size resets the pen.
  pen.fillText(letter, 0, em);
  const { data } = pen.getImageData(0, 0, scratch.width, scratch.height);
  return new Uint8Array(data.length / 4).map((_, pixel) => data[4 * pixel + 3]);
}
