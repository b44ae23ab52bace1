// Where on the penguin the finger lands: a side to curve, and the head to jump.

import type { TargetedPointerEvent } from "preact";
import { advising } from "../../../pieces/controls";
import { Figure } from "../Figure";
import { clamp } from "../scene/geometry";
import type { GlyphName } from "../shapes";
import { arrowOf, CENTRE_SPOT, FULL, type Spot } from "./flick";
import { IconButton } from "./IconButton";

// The picture is in millimetres, with the floor at 0 and up negative.
const VIEW = { left: -22, top: -42, side: 44 };
const [SLIDE_MM, JUMP_MM] = [10, 31];
const [BELLY_REACH_MM, HEAD_REACH_MM] = [11.5, 5.5];
/** Nearer the middle or the bottom than this, the spot snaps there. */
const SNAP = 18;
const KEY_STEP = 20;
const JUMPS_FROM = 60;

const PRESETS: { glyph: GlyphName; label: string; caption: string; spot: Spot }[] = [
  { glyph: "left", label: "Curve left", caption: "Curve", spot: { side: -70, height: 0 } },
  { glyph: "slide", label: "Slide straight", caption: "Slide", spot: CENTRE_SPOT },
  { glyph: "right", label: "Curve right", caption: "Curve", spot: { side: 70, height: 0 } },
  { glyph: "jump", label: "Jump", caption: "Jump", spot: { side: 0, height: FULL } },
];

const reachAt = (height: number) =>
  BELLY_REACH_MM + ((HEAD_REACH_MM - BELLY_REACH_MM) * height) / FULL;

const centreOf = ({ side, height }: Spot) => ({
  cx: (side / FULL) * reachAt(height),
  cy: -SLIDE_MM - ((JUMP_MM - SLIDE_MM) * height) / FULL,
});

const snapped = (value: number, least: number) =>
  Math.abs(value) < SNAP ? 0 : Math.round(clamp(value, least, FULL));

function kindOf({ side, height }: Spot): GlyphName {
  if (height >= JUMPS_FROM) return "jump";
  return side === 0 ? "slide" : side < 0 ? "left" : "right";
}

interface Props {
  colour: string;
  spot: Spot;
  advised?: Spot;
  disabled: boolean;
  onChange(spot: Spot): void;
}

export function SpotPicker({ colour, spot, advised, disabled, onChange }: Props) {
  const { side, height } = spot;

  function pick(event: TargetedPointerEvent<HTMLButtonElement>) {
    if (disabled || !event.buttons) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const box = event.currentTarget.getBoundingClientRect();
    const across = VIEW.left + (VIEW.side * (event.clientX - box.x)) / box.width;
    const up = -VIEW.top - (VIEW.side * (event.clientY - box.y)) / box.height;
    const picked = snapped(Math.max((FULL * (up - SLIDE_MM)) / (JUMP_MM - SLIDE_MM), 0), 0);
    onChange({ side: snapped((FULL * across) / reachAt(picked), -FULL), height: picked });
  }

  function step(event: KeyboardEvent) {
    const arrow = arrowOf(event);
    if (!arrow) return;
    onChange({
      side: snapped(side + KEY_STEP * arrow.x, -FULL),
      height: snapped(height + KEY_STEP * arrow.y, 0),
    });
  }

  return (
    <>
      <button
        type="button"
        class="ice-spot"
        disabled={disabled}
        aria-label={`Where to hit: side ${side}, height ${height}. The arrow keys move it.`}
        {...advising(advised !== undefined && "also")}
        onPointerDown={pick}
        onPointerMove={pick}
        onKeyDown={step}
      >
        <svg viewBox={`${VIEW.left} ${VIEW.top} ${VIEW.side} ${VIEW.side}`} aria-hidden="true">
          <Figure colour={colour} fromBehind />
          <path class={side ? "guide" : "guide snapped"} d="M0-36V0" />
          <path class={height ? "guide" : "guide snapped"} d={`M-13 ${-SLIDE_MM}h26`} />
          {advised && <circle class="advice-arrow" {...centreOf(advised)} r="6" />}
          <circle class="finger" {...centreOf(spot)} r="3.4" />
        </svg>
      </button>
      <div class="ice-presets">
        {PRESETS.map(({ spot: preset, ...key }) => (
          <IconButton
            key={key.label}
            {...key}
            disabled={disabled}
            aria-pressed={kindOf(spot) === key.glyph}
            onClick={() => onChange(preset)}
          />
        ))}
      </div>
    </>
  );
}
