// The schoolyard at the pole: snow, igloos, and icebergs out at sea.

import { Sky, Specks, scatter } from "../../board/World";
import { range } from "../../ui/words";

const SHORE = 330;

const igloo = (x: number, y: number, scale: number) => (
  <g
    key={x}
    transform={`translate(${x} ${y}) scale(${scale})`}
    stroke="var(--joint)"
    stroke-width="2"
  >
    <path d="M-60 0a60 56 0 0 1 120 0z" fill="var(--igloo)" />
    <path d="M-56-19H56M-43-38h86M-30 0v-19M34 0v-19M-18-19v-19M20-19v-19M0-38v-18" fill="none" />
    <path d="M-14 0v-12a15 15 0 0 1 30 0V0z" fill="var(--doorway)" />
  </g>
);

export function World() {
  return (
    <>
      <Sky colours={["--sky-top", "--sky-foot", "--sky-foot", "--sky-foot"]} />
      <rect y={SHORE - 90} width="1600" height="200" fill="var(--sea)" />
      {range(9).map((n) => (
        <path
          key={n}
          d="M-70 0-42-46l20 10L4-84l30 44 16-8L76 0z"
          transform={`translate(${190 * n + 90 * scatter(n + 4)} ${SHORE - 86 + 40 * scatter(n + 20)}) scale(${0.5 + scatter(n + 31)})`}
          fill="var(--igloo)"
        />
      ))}
      <path d={`M0 ${SHORE}q300-40 700 0t900-16V1000H0z`} fill="var(--snow)" />
      <path d="M0 760q420-90 860 20t740-50v270H0z" fill="var(--joint)" opacity="0.25" />
      {[igloo(1480, 470, 1.1), igloo(1540, 860, 1.5), igloo(400, 430, 0.8), igloo(1330, 380, 0.6)]}
      <Specks count={120} bottom={1000} size={3.6} />
    </>
  );
}
