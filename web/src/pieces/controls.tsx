// What the controls of every board share.

import "./controls.css";
import { type Box, onBox } from "../board/Stage";

/** A part of the advised move: the tap to make now, or another that belongs to it. */
export type Advice = "now" | "also" | false;

const SAID = { now: "Suggested", also: "Part of the suggested move" };

export function advising(advice: Advice | true) {
  const part = advice === true ? "now" : advice;
  return part ? { "data-advised": part, "aria-description": SAID[part] } : {};
}

/** A button that is not on offer leaves the tab order, but can be pressed to learn why not. */
export const offering = (isOffered: boolean) =>
  isOffered ? {} : { "aria-disabled": true, tabIndex: -1 };

/** A place that is no control, where a player may still try a move and be told the rule. */
export function Attempt({ box, onTry }: { box: Box; onTry(): void }) {
  return <div class="attempt" aria-hidden="true" style={onBox(box)} onClick={onTry} />;
}

/** In a review, a part of the move that was played. Without a box, it marks its parent. */
export function Played({ box }: { box?: Box }) {
  return (
    <span class="played" style={box && onBox(box)} aria-hidden="true">
      <span>Played</span>
    </span>
  );
}

interface ArrowProps {
  from: { x: number; y: number };
  to: { x: number; y: number };
}

/** The way that an advised move takes something, for an SVG. */
export function AdviceArrow({ from, to }: ArrowProps) {
  const [east, south] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(east, south);
  const degrees = (Math.atan2(south, east) * 180) / Math.PI;
  return (
    <path
      class="advice-arrow"
      transform={`translate(${from.x} ${from.y}) rotate(${degrees})`}
      d={`M0-2.5L${length - 16}-4v-7l16 11-16 11v-7L0 2.5z`}
    />
  );
}
