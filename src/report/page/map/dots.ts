import type { Camera } from "./camera.ts";

/** Dots of one size and opacity. */
export interface Layer {
  /** An x and a y each, in the map's units. */
  readonly points: Float32Array;
  /** 0xBBGGRR each, the order of a canvas's bytes. */
  readonly colours: Uint32Array;
  readonly radius: number;
  readonly opacity: number;
}

export const packColour = (hex: string) =>
  Number.parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16);

/** The pixels that a smooth disc covers: their distances in the image from its centre, and opacities out of 256. */
function stampOf(radius: number, opacity: number, width: number) {
  const reach = Math.ceil(radius);
  const [offsets, alphas]: number[][] = [[], []];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cover = Math.min(1, radius + 0.5 - Math.hypot(x, y));
      if (cover < 0.1) continue;
      offsets.push(y * width + x);
      alphas.push(Math.round(256 * cover * opacity));
    }
  }
  return { reach, offsets: Int32Array.from(offsets), alphas: Int32Array.from(alphas) };
}

/** Blends dots straight into opaque pixels. With 100,000 of them this is many times faster than drawing paths. */
export function paintDots(image: ImageData, layer: Layer, camera: Camera, density: number): void {
  const { width, height } = image;
  const { points, colours } = layer;
  const pixels = new Int32Array(image.data.buffer);
  const { reach, offsets, alphas } = stampOf(layer.radius * density, layer.opacity, width);
  const [left, top, scale] = [camera.left * density, camera.top * density, camera.scale * density];
  for (let dot = 0; dot < colours.length; dot++) {
    const x = (left + points[2 * dot] * scale) | 0;
    const y = (top + points[2 * dot + 1] * scale) | 0;
    if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
    // Red and blue lie far enough apart to be blended in one multiplication.
    const redBlue = colours[dot] & 0xff00ff;
    const green = colours[dot] & 0xff00;
    for (let i = 0; i < offsets.length; i++) {
      const at = y * width + x + offsets[i];
      const alpha = alphas[i];
      const under = pixels[at];
      pixels[at] =
        0xff000000 |
        (((Math.imul(redBlue, alpha) + Math.imul(under & 0xff00ff, 256 - alpha)) >>> 8) & 0xff00ff) |
        (((green * alpha + (under & 0xff00) * (256 - alpha)) >>> 8) & 0xff00);
    }
  }
}
