// Turns what should be shown into frames, and asks for a frame only while something moves.

import { playSound } from "../../../sound/synth";
import type { IceCoolPlan } from "../../../wire";
import { soundOfShot } from "../sounds";
import { type Angle, Camera, eyeToSee, intoCamera, intoWorld, type Size } from "./camera";
import { Easing } from "./easing";
import { type Framing, pointsToFrame } from "./framing";
import { above, boundsOf, centreOf, DEGREE, type Point, type Quaternion } from "./geometry";
import { type Penguin, type Renderer, type Scene, type Snapshot, snapshotOf } from "./snapshot";
import { type Playback, secondsOf, snapshotAt } from "./timeline";

const CAMERA_LAG_SECONDS = 0.22;
const ORBIT_LAG_SECONDS = 0.08;
const PIECE_LAG_SECONDS = 0.1;
const FIRST_FRAME_SECONDS = 1 / 60;
const LEAN_DEGREES_PER_POWER = 0.22;
/** A penguin at rest tips back a little, to look up at the players. */
const GAZE_DEGREES = 14;

export interface Target {
  scene: Scene;
  playback: Playback | null;
  angle: Angle;
  size: Size;
  framing: Framing;
  /** At 0, the camera and the pieces jump to where they belong. */
  tempo: number;
}

export class Animator {
  private readonly easing = new Easing();
  private readonly headings = new Map<number, number>();
  private target: Target | null = null;
  private framed: Point[] = [];
  private playing: { key: string; since: number; hasEnded: boolean } | null = null;
  private request = 0;
  private lastFrame: number | null = null;

  constructor(
    private readonly plan: IceCoolPlan,
    private readonly renderer: Renderer,
    private readonly onFrame: (camera: Camera, isMoving: boolean) => void,
  ) {}

  show(target: Target) {
    this.target = target;
    this.framed = pointsToFrame(this.plan, target.scene, target.playback, target.framing);
    this.wake();
  }

  wake() {
    this.request ||= requestAnimationFrame((ms) => this.draw(ms / 1000));
  }

  dispose() {
    cancelAnimationFrame(this.request);
    this.renderer.dispose();
  }

  private draw(now: number) {
    this.request = 0;
    const { target } = this;
    if (!target) return;
    this.easing.startFrame(this.lastFrame === null ? FIRST_FRAME_SECONDS : now - this.lastFrame);
    if (!target.playback) this.playing = null;
    const camera = this.cameraFor(target);
    this.renderer.render(
      target.playback
        ? this.snapshotInPlayback(target.playback, target.scene, now)
        : this.snapshotAtRest(target),
      camera,
    );
    const isMoving = this.easing.isMoving || this.playing?.hasEnded === false;
    this.lastFrame = isMoving ? now : null;
    if (isMoving) this.wake();
    this.onFrame(camera, isMoving);
  }

  /** The eye is eased in the camera's own axes, so that the school stays in sight as it turns. */
  private cameraFor({ angle: wanted, size, tempo }: Target): Camera {
    const angle = {
      yaw: this.easing.turn("yaw", wanted.yaw, ORBIT_LAG_SECONDS * tempo),
      pitch: this.easing.turn("pitch", wanted.pitch, ORBIT_LAG_SECONDS * tempo),
    };
    const [pivotX, , pivotZ] = above(centreOf(boundsOf(this.plan)));
    const [x, y, z] = eyeToSee(this.framed, angle, size);
    const goal = intoCamera([x - pivotX, y, z - pivotZ], angle);
    const eye = intoWorld(this.easing.follow("eye", goal, CAMERA_LAG_SECONDS * tempo), angle);
    return new Camera([eye[0] + pivotX, eye[1], eye[2] + pivotZ], angle, size);
  }

  private snapshotInPlayback(playback: Playback, scene: Scene, now: number): Snapshot {
    if (this.playing?.key !== playback.key) {
      this.playing = { key: playback.key, since: now + playback.pause, hasEnded: false };
      playSound(soundOfShot(playback));
    }
    const time = Math.max(now - this.playing.since, 0) * playback.speed;
    if (time >= secondsOf(playback) && !this.playing.hasEnded) {
      this.playing.hasEnded = true;
      playback.onEnd();
    }
    const snapshot = snapshotAt(this.plan, playback, time);
    const penguins = snapshot.penguins.map((penguin) => this.filmed(penguin));
    return { ...snapshot, penguins, litRoom: scene.litRoom };
  }

  /** A film turns a penguin from how it faced, and leaves it to be eased from how it ends. */
  private filmed(penguin: Penguin): Penguin {
    const { seat, at, turn } = penguin;
    const heading = this.headings.get(seat) ?? 180;
    this.easing.put(`place ${seat}`, at);
    this.easing.put(`heading ${seat}`, [heading - (2 * Math.atan2(turn[1], turn[3])) / DEGREE]);
    this.easing.put(`lean ${seat}`, [0]);
    return { ...penguin, heading };
  }

  private snapshotAtRest(target: Target): Snapshot {
    const snapshot = snapshotOf(this.plan, target.scene);
    const lag = PIECE_LAG_SECONDS * target.tempo;
    return {
      ...snapshot,
      penguins: snapshot.penguins.map((penguin) => this.standing(penguin, target, lag)),
      fish: snapshot.fish.map((fish) => ({
        ...fish,
        at: this.easing.follow(fish.key, fish.at, 2 * lag),
      })),
    };
  }

  /** It faces the players, or else where it is aimed, leaning back the more the harder. */
  private standing(penguin: Penguin, { scene, angle }: Target, lag: number): Penguin {
    const { seat } = penguin;
    const aim = seat === scene.active ? scene.aim : null;
    const heading = this.easing.turn(`heading ${seat}`, aim?.direction ?? 180 - angle.yaw, lag);
    const tilt = aim ? aim.power * LEAN_DEGREES_PER_POWER : GAZE_DEGREES;
    this.headings.set(seat, heading);
    return {
      ...penguin,
      heading,
      at: this.easing.follow(`place ${seat}`, penguin.at, lag),
      turn: leaningBack(heading, this.easing.turn(`lean ${seat}`, tilt, lag)),
    };
  }
}

function leaningBack(heading: number, degrees: number): Quaternion {
  const [half, bearing] = [(degrees * DEGREE) / 2, heading * DEGREE];
  const sine = Math.sin(half);
  return [Math.cos(bearing) * sine, 0, Math.sin(bearing) * sine, Math.cos(half)];
}
