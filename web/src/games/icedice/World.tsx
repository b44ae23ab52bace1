// A frozen lake under the mountains: by day, or under the northern lights.

import { Sky, Specks, scatter } from "../../board/World";
import { range } from "../../ui/words";

/** Each is its summit's x and y, and its half width. */
const PEAKS = [
  [120, 190, 360],
  [1420, 130, 400],
  [1020, 250, 340],
  [470, 110, 400],
  [790, 210, 330],
] as const;
const SHORE = 600;

function Peak({ x, y, half }: { x: number; y: number; half: number }) {
  const [run, drop] = [0.3 * half, 0.3 * (SHORE - y)];
  return (
    <g>
      <path d={`M${x} ${y}L${x + half} ${SHORE}H${x - half}z`} fill="var(--rock)" />
      <path
        d={`M${x} ${y}l${run} ${drop}l${-0.5 * run} ${-0.2 * drop}l${-0.4 * run} ${0.45 * drop}l${-0.45 * run} ${-0.45 * drop}L${x - run} ${y + drop}z`}
        fill="var(--snow)"
      />
      <path
        d={`M${x} ${y}L${x + half} ${SHORE}H${x + 0.2 * half}z`}
        fill="#17407a"
        opacity="0.16"
      />
    </g>
  );
}

export function World() {
  return (
    <>
      <Sky colours={["--sky-top", "--sky-foot", "--sky-foot"]} />
      <linearGradient id="aurora" x2="0" y2="1">
        <stop stop-color="#7b5cff" stop-opacity="0" />
        <stop offset="0.75" style={{ stopColor: "var(--aurora)" }} />
        <stop offset="1" stop-color="#3dffc0" stop-opacity="0" />
      </linearGradient>
      <path d="M0-40C400 60 700-120 1600-20V200C1100 60 600 380 0 220z" fill="url(#aurora)" />
      {PEAKS.map(([x, y, half]) => (
        <Peak key={x} {...{ x, y, half }} />
      ))}
      <path d={`M0 ${SHORE - 40}q400-70 800-10t800-30V1000H0z`} fill="var(--snow)" />
      {range(46).map((n) => (
        <path
          key={n}
          d="M0-62 13-38H7l14 21h-8L27 4h-54l14-21h-8l14-21h-6z"
          transform={`translate(${36 * n + 30 * scatter(n + 3)} ${SHORE - 30 + 50 * scatter(n + 40)}) scale(${0.6 + 0.7 * scatter(n + 9)})`}
          fill="var(--pine)"
        />
      ))}
      <ellipse cx="800" cy="900" rx="980" ry="230" fill="var(--lake)" />
      <Specks count={110} bottom={1000} size={3.4} />
    </>
  );
}
