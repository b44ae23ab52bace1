import { onBox } from "../../board/Stage";
import { pure } from "../../ui/pure";
import type { SnowmanTile } from "../../wire";
import { squareName, tileBox } from "./layout";
import { colourOf, SuitSign } from "./suits";

const HEADINGS: Record<string, string> = {
  "0,1": "north or south",
  "1,0": "east or west",
  "1,1": "north-west or south-east",
  "1,-1": "north-east or south-west",
};

interface Props {
  tile: SnowmanTile;
  square: number;
  size: number;
  /** Who stands on it, in words. */
  crowd: string;
}

export const Tile = pure(function Tile({ tile, square, size, crowd }: Props) {
  const [east = 0, south = 0] = tile.axis;
  const reach = east && south ? 56 : 44;
  const turned = `rotate(${(Math.atan2(south, east) * 180) / Math.PI})`;
  return (
    <div
      class={east * south > 0 ? "tile falling" : "tile"}
      style={{
        ...onBox(tileBox(size, square)),
        "--suit": colourOf(tile.suit),
        "--grain": `${88 + 90 * (((square * 7) % 3) % 2) + (square % 5)}deg`,
      }}
      role="img"
      aria-label={`${squareName(square)}: ${tile.value} of ${tile.suit}, ${HEADINGS[tile.axis.join()]}. ${crowd}`}
    >
      <svg class="axis" viewBox="-50 -50 100 100" aria-hidden="true">
        <g transform={turned}>
          <path d={`M${12 - reach} 0H${reach - 12}`} class="shaft" />
          <path d={`M${reach} 0l-13-9v18zM${-reach} 0l13-9v18z`} />
        </g>
      </svg>
      <span class="value">
        {tile.value}
        {/* A snowman can hide the large arrow, but never this one. */}
        <svg class="compass" viewBox="-10 -10 20 20" aria-hidden="true">
          <path d="M10 0 3-6v4h-6v-4l-7 6 7 6V2h6v4z" transform={turned} />
        </svg>
      </span>
      <span class="square">
        <SuitSign suit={tile.suit} />
        {squareName(square)}
      </span>
    </div>
  );
});
