/** The share of the view that the whole map fills. */
const FILL = 0.9;
const [LEAST_ZOOM, MOST_ZOOM] = [0.7, 80];

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** Which part of the map shows. A point is drawn at `left + x × scale` and `top + y × scale` CSS pixels. */
export class Camera {
  width = 0;
  height = 0;
  zoom = 1;
  private x = 0.5;
  private y = 0.5;
  /** The width and height that the documents take up. The longer is 1. */
  private readonly extent = [0.2, 0.2];

  constructor(positions: ArrayLike<number>) {
    for (let at = 0; at < positions.length; at++)
      this.extent[at & 1] = Math.max(this.extent[at & 1], 2 * positions[at] - 1);
  }

  get scale(): number {
    const [across, down] = this.extent;
    return this.zoom * Math.max(1, FILL * Math.min(this.width / across, this.height / down));
  }

  get left(): number {
    return this.width / 2 - this.x * this.scale;
  }

  get top(): number {
    return this.height / 2 - this.y * this.scale;
  }

  pan(dx: number, dy: number): void {
    this.x = clamp(this.x - dx / this.scale, 0, 1);
    this.y = clamp(this.y - dy / this.scale, 0, 1);
  }

  /** Keeps the point under the given pixel where it is. */
  zoomBy(factor: number, x = this.width / 2, y = this.height / 2): void {
    const growth = clamp(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM) / this.zoom;
    this.zoom *= growth;
    this.pan((x - this.width / 2) * (1 - growth), (y - this.height / 2) * (1 - growth));
  }

  /** Centres on a point of the map, if it is out of sight. */
  reveal(x: number, y: number): void {
    const isSeen =
      Math.abs(x - this.x) * this.scale < this.width / 2 &&
      Math.abs(y - this.y) * this.scale < this.height / 2;
    if (!isSeen && this.width > 0) [this.x, this.y] = [x, y];
  }

  reset(): void {
    [this.x, this.y, this.zoom] = [0.5, 0.5, 1];
  }
}
