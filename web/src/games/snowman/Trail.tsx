import { AdviceArrow } from "../../pieces/controls";
import { stretchesOf } from "./layout";

interface Props {
  /** The side of the tiles. */
  size: number;
  square: number;
  walk: number[];
  /** Footprints in this colour, and without one the arrows of an advised walk. */
  colour?: string;
}

/** A walk, for an SVG. Where it goes over an edge, it leads out and then in at the other side. */
export function Trail({ size, square, walk, colour }: Props) {
  return (
    <>
      {stretchesOf(size, square, walk).map(([from, to], index) =>
        colour ? (
          <g key={index} class="footprints" style={{ "--seat": colour }}>
            <path class="edge" d={`M${from.x} ${from.y}L${to.x} ${to.y}`} />
            <path d={`M${from.x} ${from.y}L${to.x} ${to.y}`} />
            {index === 0 && <circle cx={from.x} cy={from.y} r={size / 45} />}
          </g>
        ) : (
          <AdviceArrow key={index} {...{ from, to }} />
        ),
      )}
    </>
  );
}
