import { useRef } from "preact/hooks";
import { type Box, inset, onBox } from "../../board/Stage";
import { CoinShape } from "../../pieces/Coin";
import { AdviceArrow } from "../../pieces/controls";
import { Piece, type Spot } from "../../pieces/Piece";
import { Pyramid } from "../../pieces/Pyramid";
import { possessive } from "../../ui/words";
import type { SnowmanCue } from "../../wire";
import type { Props } from "./Board";
import { Choices } from "./Choices";
import { boxOf, spotIn, squareName, tileBox } from "./layout";
import { Snowman } from "./Snowman";
import { SuitSign } from "./suits";
import { Tile } from "./Tile";

export interface CometProps extends Props {
  box: Box;
  chosen: number | null;
  onChoose(snowman: number | null): void;
}

export function Comet(props: CometProps) {
  const { board, cue, seats, tempo, advised, box, chosen } = props;
  const size = box.width;
  const { snowmen, offers } = board;
  // Those that have melted away are kept too, for their puddles.
  const spots = useRef(new Map<number, Spot>()).current;
  for (const snowman of snowmen) spots.set(snowman.id, spotIn(boxOf(size, snowman, snowmen)));

  const advice = offers.find(({ move }) => move === advised);
  const walker = spots.get(advice?.snowman ?? -1);
  const attacker = board.fight?.attacker ?? cue?.attacker;
  const victim = board.fight
    ? (board.fight.victim ?? chosen)
    : cue?.attacker !== undefined
      ? cue.snowman
      : null;
  const xOf = (id?: number | null) => spots.get(id ?? -1)?.x ?? Number.NaN;
  const colour = (seat: number) => seats[seat]?.colour ?? "grey";
  const crowdOn = (at: number) =>
    snowmen
      .filter(({ square }) => square === at)
      .map(
        ({ seat, height }) => `${possessive(seats[seat]?.name ?? "")} snowman of height ${height}`,
      );

  return (
    <div
      class={chosen === null ? "comet" : "comet choosing"}
      style={{ ...onBox(box), fontSize: `${size / 25}px` }}
    >
      {board.tiles.map((tile, square) => (
        <Tile key={square} {...{ tile, square, size }} crowd={crowdOn(square)} />
      ))}
      <Choices {...props} />
      {snowmen.map((snowman) => (
        <Snowman
          key={snowman.id}
          {...{ snowman, size, cue, tempo }}
          suit={board.players[snowman.seat]?.suit ?? ""}
          spot={spots.get(snowman.id) as Spot}
          facesWest={snowman.id === attacker && xOf(victim) < xOf(attacker)}
          worried={snowman.id === victim}
        />
      ))}
      {board.players.map(
        ({ field, suit }, seat) =>
          field !== null && (
            <div
              key={seat}
              class="field-dome"
              role="img"
              aria-label={`${possessive(seats[seat]?.name ?? "")} force field on ${squareName(field)}`}
              style={{
                ...onBox(inset(tileBox(size, field), 2 + 2 * seat)),
                "--seat": colour(seat),
              }}
            >
              <SuitSign suit={suit} />
            </div>
          ),
      )}
      {walker && advice?.kind === "move" && (
        <AdvisedWay from={walker} tile={tileBox(size, advice.square ?? 0)} />
      )}
      {cue && <Effect key={cue.step} cue={cue} spots={spots} colour={colour(cue.seat)} />}
    </div>
  );
}

/** From the advised snowman to the tile that it should go to. */
function AdvisedWay({ from, tile }: { from: Spot; tile: Box }) {
  const start = { x: from.x, y: from.y - 14 * from.scale };
  const goal = { x: tile.x + tile.width / 2, y: tile.y + tile.height / 2 };
  if (Math.hypot(goal.x - start.x, goal.y - start.y) < 0.6 * tile.width) return null;
  return (
    <svg class="way" aria-hidden="true">
      <AdviceArrow from={start} to={goal} />
    </svg>
  );
}

/** What is left behind by a step, for a moment: a puddle, or a coin that changes hands. */
function Effect(props: { cue: SnowmanCue; spots: Map<number, Spot>; colour: string }) {
  const { cue, colour } = props;
  const [spot, thief] = [props.spots.get(cue.snowman), props.spots.get(cue.attacker ?? -1)];
  if (spot && cue.kind === "melt") {
    return (
      <Piece spot={{ ...spot, layer: spot.layer - 1 }}>
        <ellipse class="puddle" rx="30" ry="8" fill={colour} />
        <g class="melting">
          <Pyramid colour={colour} size={cue.height - 1} scale={1.2} />
        </g>
      </Piece>
    );
  }
  if (!spot || !thief || cue.kind !== "pay") return null;
  return (
    <Piece spot={{ ...spot, layer: 600 }}>
      <g class="loot" style={{ "--to": `${(thief.x - spot.x) / spot.scale}px` }}>
        <CoinShape />
      </g>
    </Piece>
  );
}
