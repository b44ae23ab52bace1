// Pack ice on a polar sea, seen from above.

import { Sky, scatter } from "../../board/World";
import { range } from "../../ui/words";

const [ACROSS, DOWN, SPACING] = [9, 6, 190];
const CORNERS = 7;

function floe(n: number): string {
  const x = SPACING * ((n % ACROSS) + scatter(n + 1) - 0.3);
  const y = SPACING * (Math.floor(n / ACROSS) + scatter(n + 60) - 0.4);
  const radius = 22 + 74 * scatter(n + 120) ** 2;
  const corners = range(CORNERS).map((corner) => {
    const angle = (2 * Math.PI * (corner + 0.7 * scatter(n + corner))) / CORNERS;
    const reach = radius * (0.75 + 0.4 * scatter(3 * n + corner + 1));
    return `${x + reach * Math.cos(angle)} ${y + 0.8 * reach * Math.sin(angle)}`;
  });
  return `M${corners.join("L")}z`;
}

export function World() {
  const floes = range(ACROSS * DOWN)
    .map(floe)
    .join("");
  return (
    <>
      <Sky colours={["--sea-top", "--sea-foot"]} />
      <g stroke-linejoin="round">
        <path
          d={floes}
          fill="#7ff0ff"
          stroke="#7ff0ff"
          stroke-width="34"
          opacity="0.14"
          transform="translate(0 10)"
        />
        <path
          d={floes}
          fill="var(--floe-side)"
          stroke="var(--floe-side)"
          stroke-width="8"
          transform="translate(0 9)"
        />
        <path d={floes} fill="var(--floe)" stroke="var(--floe)" stroke-width="8" />
      </g>
    </>
  );
}
