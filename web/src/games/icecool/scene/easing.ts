import { mix } from "./geometry";

/** Nearer than this, in millimetres or degrees, a value has arrived. */
const NEAR_ENOUGH = 0.4;

/** Values that follow their goals from frame to frame. One that is new starts at its goal. */
export class Easing {
  isMoving = false;
  private last = new Map<string, number[]>();
  private next = new Map<string, number[]>();
  private elapsed = 0;

  startFrame(elapsedSeconds: number) {
    [this.last, this.next] = [this.next, new Map()];
    this.elapsed = elapsedSeconds;
    this.isMoving = false;
  }

  /** In each `lagSeconds`, about two thirds of the remaining way is covered. */
  follow<T extends number[]>(key: string, goal: T, lagSeconds: number): T {
    const share = lagSeconds > 0 ? 1 - Math.exp(-this.elapsed / lagSeconds) : 1;
    const eased = mix((this.last.get(key) as T | undefined) ?? goal, goal, share);
    const isThere = eased.every((value, n) => Math.abs(value - (goal[n] ?? 0)) < NEAR_ENOUGH);
    this.isMoving ||= !isThere;
    return this.put(key, isThere ? goal : eased);
  }

  /** The same for an angle in degrees, which goes the short way round. */
  turn(key: string, goal: number, lagSeconds: number): number {
    const turns = Math.round(((this.last.get(key)?.[0] ?? goal) - goal) / 360);
    return this.follow<[number]>(key, [goal + 360 * turns], lagSeconds)[0];
  }

  put<T extends number[]>(key: string, value: T): T {
    this.next.set(key, value);
    return value;
  }
}
