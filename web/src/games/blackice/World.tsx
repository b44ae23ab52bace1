// The inside of a machine: a glowing grid, and towers of data on its horizon.

import { Sky, scatter } from "../../board/World";
import { range } from "../../ui/words";

const HORIZON = 470;
const TOWER_WIDTH = 62;

export function World() {
  return (
    <>
      <Sky colours={["--sky-top", "--sky-middle", "--sky-top"]} />
      {range(26).map((n) => {
        const [x, height] = [TOWER_WIDTH * n, 90 + 300 * scatter(n + 2)];
        return (
          <g key={n}>
            <rect
              x={x}
              y={HORIZON - height}
              width={TOWER_WIDTH - 8}
              height={height}
              fill="var(--tower)"
            />
            {[12, 26, 40].map((column) => (
              <path
                key={column}
                d={`M${x + column} ${HORIZON - height + 12}V${HORIZON}`}
                stroke={n % 5 ? "var(--grid)" : "#ff5fd0"}
                stroke-width="5"
                stroke-dasharray={`4 ${6 + 30 * scatter(n + column)} 4 7`}
                opacity="0.7"
              />
            ))}
          </g>
        );
      })}
      <g stroke="var(--grid)" stroke-width="2" opacity="0.6">
        {range(41).map((n) => (
          <path key={n} d={`M${800 + 42 * (n - 20)} ${HORIZON}L${800 + 210 * (n - 20)} 1000`} />
        ))}
        {range(10).map((n) => (
          <path key={`across ${n}`} d={`M0 ${HORIZON + 6.5 * n * n}h1600`} />
        ))}
      </g>
      <path d={`M0 ${HORIZON}h1600`} stroke="var(--grid)" stroke-width="5" />
    </>
  );
}
