// The pictures of the guide.

import { range } from "../../ui/words";
import { Fight } from "./CloseUp";
import { Figure } from "./Figure";
import { colourOf } from "./suits";
import { Tile } from "./Tile";
import { Trail } from "./Trail";

const [RED, BLUE] = [colourOf("suns"), colourOf("arms")];
const SIZE = 280;
const ROW = [
  { suit: "crowns", value: 1, axis: [1, 1] },
  { suit: "suns", value: 5, axis: [0, 1] },
  { suit: "arms", value: 0, axis: [1, -1] },
  { suit: "moons", value: 2, axis: [1, 0] },
];

export const pictures = {
  melting: () => (
    <>
      {range(3).map((n) => (
        <g key={n} transform={`translate(${50 + 74 * n} 94) scale(1.15)`}>
          <Figure colour={RED} height={3 - n} worried={n === 2} />
        </g>
      ))}
      <ellipse cx="274" cy="90" rx="28" ry="7" fill={RED} opacity="0.6" />
    </>
  ),
  walking: () => (
    <g transform="translate(20 20)">
      <foreignObject width={SIZE} height={SIZE / 4}>
        <div class="comet" style={{ height: `${SIZE / 4}px`, fontSize: `${SIZE / 25}px` }}>
          {ROW.map((tile, square) => (
            <Tile key={tile.suit} {...{ tile, square }} size={SIZE} crowd="" />
          ))}
        </div>
      </foreignObject>
      <Trail size={SIZE} square={3} walk={[2, 0]} />
      <g transform="translate(245 62) scale(0.7)">
        <Figure colour={RED} height={3} />
      </g>
    </g>
  ),
  fighting: () => (
    <g transform="translate(60)">
      <Fight
        kind="melt"
        attacker={{ colour: RED, height: 3 }}
        victim={{ colour: BLUE, height: 3 }}
      />
    </g>
  ),
};
