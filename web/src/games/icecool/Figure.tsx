import { pure } from "../../ui/pure";
import { STAR_PATH } from "./shapes";

const INK = "#14233f";
const BEAK = "#ffae1a";

interface Props {
  colour: string;
  isCatcher?: boolean;
  /** As the finger that flicks it sees it. */
  fromBehind?: boolean;
  transform?: string;
}

/** A penguin in SVG, in millimetres, standing on the origin. */
export const Figure = pure(function Figure({
  colour,
  isCatcher = false,
  fromBehind = false,
  transform,
}: Props) {
  return (
    <g transform={transform}>
      <path
        d="M-10 0a5 3 0 0 1 9-1M10 0a5 3 0 0 0-9-1"
        fill={BEAK}
        stroke={BEAK}
        stroke-width="2"
        stroke-linejoin="round"
      />
      <g fill={colour}>
        <path d="M-10-22c-5 2-8 7-8 12 4 0 7-3 9-6M10-22c5 2 8 7 8 12-4 0-7-3-9-6M0-35l-3-4 3 1 2-2v5" />
        <path d="M-12.6-18.3a13.5 13.5 0 1 0 25.2 0L7.9-30.5a8.5 8.5 0 0 0-15.8 0z" />
      </g>
      <path d="M9-26c7 14 4 25-9 26 9-5 11-13 9-26" fill="#0002" />
      {fromBehind ? <path d="M-3.5-5 0-1l3.5-4z" fill="#0003" /> : <Front />}
      {isCatcher ? (
        <>
          <path d="M-7-32-10-39q10-5 20 0l-3 7q-7 2-14 0" fill={INK} />
          <path d={STAR_PATH} transform="translate(-3.6 -39.8) scale(.3)" fill="#ffd23d" />
        </>
      ) : (
        <path
          d="M-10.5-22.5q10.5 4 21 0M6-21l2 6"
          fill="none"
          stroke="#fff"
          stroke-width="2.4"
          stroke-linecap="round"
        />
      )}
    </g>
  );
});

function Front() {
  return (
    <>
      <ellipse cy="-11" rx="9" ry="9.5" fill="#fff" />
      {[-1, 1].map((side) => (
        <g key={side}>
          <ellipse cx={3.2 * side} cy="-28.5" rx="3.5" ry="4" fill="#fff" />
          <ellipse cx={2.7 * side} cy="-28.5" rx="1.4" ry="1.8" fill={INK} />
        </g>
      ))}
      <path d="M-3-26q3-1.5 6 0L0-22z" fill={BEAK} />
    </>
  );
}
