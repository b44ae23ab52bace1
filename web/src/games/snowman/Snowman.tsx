import { useLayoutEffect, useRef } from "preact/hooks";
import { Piece, type Spot } from "../../pieces/Piece";
import type { SnowmanCue, SnowmanFigure } from "../../wire";
import { Figure, HotAir, nozzleOf } from "./Figure";
import { walkFrames } from "./layout";
import { colourOf, SuitBadge } from "./suits";

const MS_A_SQUARE = 240;
const MS_TO_SET_OFF = 200;

interface Props {
  snowman: SnowmanFigure;
  suit: string;
  spot: Spot;
  /** The side of the tiles. */
  size: number;
  cue: (SnowmanCue & { step: number }) | null;
  facesWest: boolean;
  worried: boolean;
  tempo: number;
}

export function Snowman({ snowman, suit, spot, size, cue, facesWest, worried, tempo }: Props) {
  const node = useRef<HTMLDivElement>(null);
  const lastSpot = useRef(spot);
  const walk = cue?.snowman === snowman.id ? cue.walk : undefined;
  const blows = cue?.kind === "melt" && cue.attacker === snowman.id;

  useLayoutEffect(() => {
    if (!cue || !walk) return;
    const { frames, steps } = walkFrames(size, cue.square, walk, lastSpot.current, spot);
    const duration = (MS_TO_SET_OFF + MS_A_SQUARE * steps) * tempo;
    node.current?.animate(frames, { duration });
    const waddle = { rotate: ["0deg", "-8deg", "0deg", "8deg", "0deg"] };
    const iterations = steps + 1;
    node.current
      ?.querySelector("svg")
      ?.animate(waddle, { duration: duration / iterations, iterations });
  }, [cue?.step]);

  useLayoutEffect(() => {
    lastSpot.current = spot;
  });

  return (
    <Piece spot={spot} nodeRef={node} class={walk ? "walking" : worried ? "worried" : ""}>
      <g transform={facesWest ? "scale(-1 1)" : undefined}>
        <Figure colour={colourOf(suit)} height={snowman.height} worried={worried} />
        {blows && (
          <g key={cue.step} transform={`translate(30 ${nozzleOf(snowman.height)})`}>
            <HotAir />
          </g>
        )}
      </g>
      <SuitBadge suit={suit} />
    </Piece>
  );
}
