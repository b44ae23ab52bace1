import { useRef } from "preact/hooks";
import { Coin, CoinShape } from "../../pieces/Coin";
import { Piece, type Spot } from "../../pieces/Piece";
import { Pyramid } from "../../pieces/Pyramid";
import { type Box, inset, onBox } from "../../shell/Stage";
import { possessive } from "../../shell/words";
import type { SnowmanCue, SnowmanOffer } from "../../wire";
import type { Props } from "./Board";
import { roomOf, spotIn, squareName, tileBox } from "./layout";
import { Snowman } from "./Snowman";
import { Tile } from "./Tile";

interface CometProps extends Props {
  box: Box;
  chosen: number | null;
  onChoose(snowman: number | null): void;
}

export function Comet({ board, cue, seats, tempo, play, box, chosen, onChoose }: CometProps) {
  const size = box.width;
  const { snowmen, offers } = board;
  // Those that have melted away are kept too, for their puddles.
  const spots = useRef(new Map<number, Spot>()).current;
  for (const snowman of snowmen) spots.set(snowman.id, spotIn(roomOf(size, snowman, snowmen)));

  const squares = offers.filter((offer) => offer.square !== null && offer.snowman === chosen);
  const pickable = snowmen.filter(({ id }) => offers.some((offer) => offer.snowman === id));
  const attacker = board.fight?.attacker ?? cue?.attacker;
  const victim = board.fight
    ? (board.fight.victim ?? chosen)
    : cue?.attacker !== undefined
      ? cue.snowman
      : null;
  const xOf = (id?: number | null) => spots.get(id ?? -1)?.x ?? Number.NaN;
  const colour = (seat: number) => seats[seat]?.colour ?? "grey";

  return (
    <div
      class={chosen === null ? "comet" : "comet choosing"}
      style={{ ...onBox(box), fontSize: `${size / 25}px` }}
    >
      {board.tiles.map((tile, square) => (
        <Tile key={square} {...{ tile, square, size }} />
      ))}
      {squares.map((offer) => (
        <Destination key={offer.move} {...{ offer, size, play }} />
      ))}
      {pickable.map((snowman) => (
        <button
          key={snowman.id}
          type="button"
          class="target pick"
          style={onBox(roomOf(size, snowman, snowmen))}
          aria-pressed={snowman.id === chosen}
          aria-label={`${possessive(seats[snowman.seat]?.name ?? "")} snowman on ${squareName(snowman.square)}, height ${snowman.height}`}
          onClick={() => onChoose(snowman.id === chosen ? null : snowman.id)}
        />
      ))}
      {snowmen.map((snowman) => (
        <Snowman
          key={snowman.id}
          {...{ snowman, size, cue, tempo }}
          colour={colour(snowman.seat)}
          spot={spots.get(snowman.id) as Spot}
          facesWest={snowman.id === attacker && xOf(victim) < xOf(attacker)}
          worried={snowman.id === victim}
        />
      ))}
      {board.players.map(
        ({ field }, seat) =>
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
            />
          ),
      )}
      {cue && <Effect key={cue.step} cue={cue} spots={spots} colour={colour(cue.seat)} />}
    </div>
  );
}

function Destination(props: { offer: SnowmanOffer; size: number; play(move: string): void }) {
  const { move, kind, square, price } = props.offer;
  const action = kind === "field" ? "Force field on" : "Move to";
  return (
    <button
      type="button"
      class={price ? "target destination priced" : "target destination"}
      style={onBox(inset(tileBox(props.size, square ?? 0), 2))}
      aria-label={`${action} ${squareName(square ?? 0)}, ${price ? "for a coin" : "free"}`}
      onClick={() => props.play(move)}
    >
      <span class="price">
        {price ? <Coin /> : null}
        {kind === "field" ? "Shield" : price || "Free"}
      </span>
    </button>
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
