import { Pyramid, riseIn } from "../../pieces/Pyramid";

/** A snowman's pyramids, bottom first. Melting takes the bottom one. */
const bodyOf = (height: number) => [2, 1, 0].slice(3 - height);

/** Snowmen are plumper than the plastic that they are made of. */
const PLUMP = 1.3;

export const FIGURE_SIZE = { width: 50, height: 70 };

interface Props {
  colour: string;
  height: number;
  worried?: boolean;
}

/** A snowman for an SVG, standing on its origin, with its blow dryer pointing east. */
export function Figure({ colour, height, worried = false }: Props) {
  const body = bodyOf(height);
  const neck = -riseIn(body, height - 1);
  const lift = (y: number) => ({ transform: `translateY(${y}px)` });
  return (
    <g class="figure">
      <ellipse rx={11 + 4 * height} ry="4" fill="#14304f" opacity="0.18" />
      <g class="part" style={lift(Math.min(neck + 12, -3))}>
        <path
          d="M-6 0-21-7m4 2-2-7m2 7-7 1M6 0l11-2"
          stroke="#6b4423"
          stroke-width="2"
          stroke-linecap="round"
          fill="none"
        />
        <BlowDryer />
      </g>
      {body.map((size, level) => (
        <g key={size} class="part" style={lift(-riseIn(body, level))}>
          <g transform={`scale(${PLUMP} 1)`}>
            <Pyramid colour={colour} size={size} opacity={0.88} />
          </g>
        </g>
      ))}
      <g class="part" style={lift(neck)}>
        {[-3.6, 3.6].map((x) => (
          <g key={x}>
            <circle
              cx={x}
              cy="-13"
              r={worried ? 4.2 : 3.5}
              fill="white"
              stroke="#0007"
              stroke-width="0.5"
            />
            <circle cx={x + (worried ? 0 : 1)} cy="-13" r={worried ? 1.1 : 1.7} fill="#141820" />
          </g>
        ))}
        <path d="M-1-9.5 12-6.5-1-5z" fill="#ff8a1f" stroke="#a84e00" stroke-width="0.5" />
      </g>
    </g>
  );
}

function BlowDryer() {
  return (
    <g transform="translate(18 -9)" stroke="#7c2a56" stroke-width="0.8" stroke-linejoin="round">
      <path d="M-2.5 2-3.5 11h4l1.5-9z" fill="#e05c9e" />
      <path d="M-1-4.5a4.5 4.5 0 1 0 0 9l9-2v-5z" fill="#ff8cc6" />
      <path d="M8-3h3v6H8z" fill="#f4f7fb" />
      <circle cx="-1" r="1.7" fill="white" />
    </g>
  );
}

/** Hot air that blows east from its origin. */
export function HotAir() {
  return (
    <g class="hot-air" fill="none" stroke="#ff7a1a" stroke-width="2.2" stroke-linecap="round">
      {[-7, 0, 7].map((y) => (
        <path key={y} d={`M0 ${y / 3}q4-4 8 ${y / 4}t8 ${y / 4}t8 ${y / 4}`} />
      ))}
    </g>
  );
}
