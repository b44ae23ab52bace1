// The flick: pull back from the penguin and let go, or aim with the arrow keys.

import type { TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { advising } from "../../../pieces/controls";
import type { Camera, Pixel } from "../scene/camera";
import { above, BASE_RADIUS_MM, type Place, type Point, towards } from "../scene/geometry";
import type { Aim } from "../scene/snapshot";
import { aimOfPull, arrowOf, FULL, nudged, pullFor, SLACK_PX } from "./flick";
import { Marks, onPixel, outlineOf, useIdleFocus, whereIs } from "./overlay";

export const HOW_TO_FLICK = "Pull back from the penguin, and let go";

/** A pull that ends this near to the advised one is that one exactly. */
const SNAP_PX = 16;
const FIRST_POWER = 30;
const [KEY_STEP, FINE_KEY_STEP] = [5, 1];
const ARROW_START_MM = 20;
const ARROW_LEAST_MM = 42;
const ARROW_MM_PER_POWER = 1.2;
const SIGHT_LINE_MM = 170;

interface Props {
  camera: Camera;
  place: Place;
  aim: Aim | null;
  advised?: Aim;
  /** Shown until the penguin is taken hold of. */
  hint: string;
  onAim(aim: Aim | null): void;
  onFlick(aim: Aim): void;
}

export function FlickControl({ camera, place, aim, advised, hint, onAim, onFlick }: Props) {
  const handle = useIdleFocus();
  const pressed = useRef<Pixel | null>(null);
  const [finger, setFinger] = useState<Pixel | null>(null);
  const penguin = above(place, BASE_RADIUS_MM);
  const centre = camera.project(penguin);
  const [goal, setGoal] = useState<Pixel | null>(null);

  useLayoutEffect(() => {
    const frame = handle.current?.closest(".school-view")?.getBoundingClientRect();
    setGoal(advised && frame ? pullFor(camera, penguin, advised, frame) : null);
  }, [camera, place, advised]);

  function press(event: TargetedPointerEvent<HTMLButtonElement>) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pressed.current = whereIs(event).pixel;
  }

  function pull(event: PointerEvent): Aim | null {
    const { frame, pixel } = whereIs(event);
    const from = pressed.current;
    if (!from) return null;
    // Wherever in the ring it came down, a finger that has only slipped is not pulling.
    const hasSlipped = Math.hypot(pixel.x - from.x, pixel.y - from.y) <= SLACK_PX;
    if (hasSlipped && !finger) return null;
    const free = hasSlipped ? null : aimOfPull(camera, penguin, pixel, frame);
    const snaps =
      free && advised && goal && Math.hypot(pixel.x - goal.x, pixel.y - goal.y) < SNAP_PX;
    const pulled = snaps ? advised : free;
    setFinger(snaps ? goal : pixel);
    onAim(pulled);
    return pulled;
  }

  function letGo(flick: Aim | null) {
    pressed.current = null;
    setFinger(null);
    onAim(null);
    if (flick) onFlick(flick);
  }

  function steer(event: KeyboardEvent) {
    const arrow = arrowOf(event);
    const first = advised ?? {
      direction: (720 - Math.round(camera.angle.yaw / KEY_STEP) * KEY_STEP) % 360,
      power: FIRST_POWER,
    };
    if (arrow) onAim(nudged(aim ?? first, arrow, event.shiftKey ? FINE_KEY_STEP : KEY_STEP));
    if (event.key === "Escape") letGo(null);
    if (event.repeat || !["Enter", " "].includes(event.key)) return;
    if (aim) letGo(aim);
    else onAim(first);
  }

  return (
    <>
      {goal && <PullGoal from={centre} to={goal} />}
      <Marks>
        {finger && <Band from={centre} to={finger} isSlack={!aim} />}
        {aim && <Arrow {...{ camera, penguin, aim }} />}
      </Marks>
      <button
        type="button"
        ref={handle}
        class={aim || finger ? "ice-handle pulled" : "ice-handle"}
        style={onPixel(centre)}
        aria-label="Flick: left and right arrows aim, up and down set the power, Enter lets go"
        {...advising(advised !== undefined)}
        onPointerDown={press}
        onPointerMove={pull}
        onPointerUp={(event) => letGo(pull(event))}
        onPointerCancel={() => letGo(null)}
        onKeyDown={steer}
      />
      <output class="ice-readout">
        {aim && `Power ${aim.power} · ${Math.round(aim.direction) % 360}°`}
        {aim && !finger && <small>Arrows aim, Shift for small steps, Enter flicks</small>}
        {!aim && !finger && (advised ? "Pull back to the small ring, and let go" : hint)}
        {!aim && finger && "Let go here to cancel"}
      </output>
    </>
  );
}

function PullGoal({ from, to }: { from: Pixel; to: Pixel }) {
  return (
    <svg class="pull-goal" aria-hidden="true">
      <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
      <circle cx={to.x} cy={to.y} r={SNAP_PX - 3} />
    </svg>
  );
}

export function AdvisedFlick({ camera, place, aim }: { camera: Camera; place: Place; aim: Aim }) {
  return (
    <>
      <Marks>
        <Arrow {...{ camera, aim }} penguin={above(place)} look="advice-arrow" />
      </Marks>
      <p class="unseen">
        Suggested: a flick at {Math.round(aim.direction)}°, with power {aim.power}.
      </p>
    </>
  );
}

export function PlayedFlick({ camera, place, aim }: { camera: Camera; place: Place; aim: Aim }) {
  const tip = camera.project(
    towards(above(place), aim.direction, ARROW_LEAST_MM + ARROW_MM_PER_POWER * aim.power),
  );
  return (
    <Marks>
      <Arrow {...{ camera, aim }} penguin={above(place)} look="played-arrow" />
      <text x={tip.x} y={tip.y - 6}>
        Played
      </text>
    </Marks>
  );
}

function Band({ from, to, isSlack }: { from: Pixel; to: Pixel; isSlack: boolean }) {
  const share = Math.min(SLACK_PX / Math.hypot(to.x - from.x, to.y - from.y), 1);
  const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
  return (
    <g class="band">
      {!isSlack && <line x1={x} y1={y} x2={to.x} y2={to.y} />}
      <circle cx={to.x} cy={to.y} r="9" />
    </g>
  );
}

function Arrow({
  camera,
  penguin,
  aim,
  look = "arrow",
}: {
  camera: Camera;
  penguin: Point;
  aim: Aim;
  look?: string;
}) {
  const { direction, power } = aim;
  const tip = ARROW_LEAST_MM + ARROW_MM_PER_POWER * power;
  const at = (ahead: number, aside = 0) =>
    towards(towards([penguin[0], 0, penguin[2]], direction, ahead), direction + 90, aside);
  const half = (side: number) => [
    at(ARROW_START_MM, 2.5 * side),
    at(tip - 18, 5 * side),
    at(tip - 18, 12 * side),
  ];
  return (
    <>
      <polyline class="sight" points={outlineOf(camera, [at(tip), at(SIGHT_LINE_MM)])} />
      <polygon
        class={look}
        points={outlineOf(camera, [...half(1), at(tip), ...half(-1).reverse()])}
        fill={`hsl(${130 * (1 - power / FULL)} 85% 48%)`}
      />
    </>
  );
}
