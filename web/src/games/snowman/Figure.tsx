import { Pyramid, riseIn } from "../../pieces/Pyramid";
import { pure } from "../../ui/pure";

/** A snowman's pyramids, bottom first. Melting takes the bottom one. */
const bodyOf = (height: number) => [2, 1, 0].slice(3 - height);

/** Snowmen are plumper than the plastic that they are made of. */
const PLUMP = 1.3;

export const FIGURE_SIZE = { width: 50, height: 70 };

/** How far above the ground its blow dryer is, with up negative. */
export const nozzleOf = (height: number) => [-12, -15, -37][height - 1] ?? 0;

interface Props {
  colour: string;
  height: number;
  worried?: boolean;
}

/** A snowman for an SVG, standing on its origin, with its blow dryer pointing east. */
export const Figure = pure(function Figure({ colour, height, worried = false }: Props) {
  const body = bodyOf(height);
  const neck = -riseIn(body, height - 1);
  const lift = (y: number) => ({ transform: `translateY(${y}px)` });
  return (
    <g>
      <ellipse cy="-1" rx={16 + 4 * height} ry="7" fill="url(#soft-shadow)" />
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
        {worried && (
          <ellipse cy="-2" rx="2.6" ry="3" fill="#141820" stroke="white" stroke-width="0.6" />
        )}
        <path d="M-1-9.5 12-6.5-1-5z" fill="#ff8a1f" stroke="#a84e00" stroke-width="0.5" />
      </g>
    </g>
  );
});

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
export function HotAir({ reach = 26 }: { reach?: number }) {
  const [step, spread] = [reach / 4, 0.3 * reach];
  return (
    <g class="hot-air">
      <path
        d={`M0-3L${reach} ${-spread}q${0.2 * reach} ${spread} 0 ${2 * spread}L0 3z`}
        fill="#ff9a3d"
        opacity="0.4"
      />
      {[-1, -0.5, 0, 0.5, 1].map((side) => (
        <path
          key={side}
          d={`M0 ${2 * side}q${step / 2} -4 ${step} ${(side * spread) / 5}${`t${step} ${(side * spread) / 5}`.repeat(3)}`}
          fill="none"
          stroke={Math.abs(side) === 0.5 ? "#ffd54a" : "#ff5a1a"}
          stroke-width="2"
          stroke-linecap="round"
        />
      ))}
    </g>
  );
}
