import "./pieces.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const ROLL_MS = 600;

/** The turn of the cube, in degrees about x and y, that shows each face. */
const TURNS = [
  [0, 0],
  [0, -90],
  [0, 180],
  [0, 90],
  [-90, 0],
  [90, 0],
] as const;

interface Props {
  /** Six drawings, each for an SVG from -20 to 20. */
  faces: ComponentChildren[];
  face: number;
  size: number;
  label: string;
  /** Each new value makes it tumble. */
  rollKey: number | null;
  tempo: number;
}

export function Die({ faces, face, size, label, rollKey, tempo }: Props) {
  const cube = useRef<HTMLSpanElement>(null);
  const [x, y] = TURNS[face] ?? TURNS[0];

  useLayoutEffect(() => {
    if (rollKey === null) return;
    const spin = () => (Math.random() < 0.5 ? -1 : 1) * (300 + 240 * Math.random());
    const from = { transform: `rotateX(${x + spin()}deg) rotateY(${y + spin()}deg)`, offset: 0 };
    const hop = { translate: ["0 0", `0 ${-0.35 * size}px`, "0 0", `0 ${-0.08 * size}px`, "0 0"] };
    const duration = ROLL_MS * tempo;
    cube.current?.animate([from], { duration, easing: "cubic-bezier(.2, .6, .35, 1)" });
    cube.current?.animate(hop, { duration });
  }, [rollKey]);

  return (
    <span class="die" role="img" aria-label={label} style={{ "--size": `${size}px` }}>
      <span class="cube" ref={cube} style={{ transform: `rotateX(${x}deg) rotateY(${y}deg)` }}>
        {TURNS.map(([faceX, faceY], index) => (
          <svg
            key={index}
            viewBox="-20 -20 40 40"
            aria-hidden="true"
            style={{
              transform: `rotateY(${-faceY}deg) rotateX(${-faceX}deg) translateZ(${size / 2}px)`,
            }}
          >
            {faces[index]}
          </svg>
        ))}
      </span>
    </span>
  );
}

/** A die seen flat, for pictures. */
export function FlatDie(props: { transform: string; fill?: string; children: ComponentChildren }) {
  return (
    <g transform={props.transform}>
      <rect x="-20" y="-17" width="40" height="40" rx="7" fill="#0d244055" />
      <rect x="-20" y="-20" width="40" height="40" rx="7" fill={props.fill ?? "white"} />
      {props.children}
    </g>
  );
}
