// What lies over the tiles to be picked. Snowmen can stand too close for a finger, so tiles are pressed.

import { type Box, inset, onBox } from "../../board/Stage";
import { Coin } from "../../pieces/Coin";
import { Attempt, advising, Played } from "../../pieces/controls";
import { possessive, range } from "../../ui/words";
import type { SnowmanFigure, SnowmanOffer } from "../../wire";
import type { CometProps } from "./Comet";
import { boxAround, SIDE, spotOf, squareName, tileBox } from "./layout";
import { writeAttempt } from "./moves";

const SQUARES = range(SIDE * SIDE);

export function Choices(props: CometProps) {
  const { board, seats, advised, played, box, selection, play } = props;
  const { snowmen, offers } = board;
  const { pickable, chosen, watched, places, destinations, actions } = selection;
  const size = box.width;
  const [advice, wasPlayed] = [advised, played].map((text) =>
    offers.find(({ move }) => move === text),
  );
  const around = (id: number | null) => {
    const snowman = snowmen.find((each) => each.id === id);
    return snowman && boxAround(spotOf(size, snowman, snowmen));
  };
  const boxOf = ({ square, snowman }: SnowmanOffer) =>
    square === null ? around(snowman) : inset(tileBox(size, square), 3);
  // The advised snowman is pressed first, and then any of the player's own on the tile that it walks to.
  const isHalfMade = advice && advice.snowman === (chosen?.id ?? null);
  const joined = pickable.find(({ square }) => square === advice?.square);
  const wanted =
    !advice || actions.includes(advice) ? undefined : isHalfMade ? joined?.id : advice.snowman;

  function tile(square: number) {
    const part = tileBox(size, square);
    const offer = destinations.find((each) => each.square === square);
    if (offer)
      return <Destination key={square} {...{ offer, part, play }} isAdvised={offer === advice} />;
    const there = (all: SnowmanFigure[]) => all.filter((each) => each.square === square);
    const crowd = [
      ...there(pickable),
      ...there(snowmen).filter(({ seat }) => !there(pickable).some((each) => each.seat === seat)),
    ];
    if (crowd.length) return <Picker key={square} {...props} {...{ crowd, part, wanted }} />;
    const move = writeAttempt(board, chosen, square);
    return move && <Attempt key={square} box={part} onTry={() => play(move)} />;
  }

  return (
    <>
      {places.map((offer) => (
        <div
          key={offer.move}
          class={offer.price ? "reach priced" : "reach"}
          style={onBox(inset(tileBox(size, offer.square ?? 0), 2))}
        >
          {!destinations.includes(offer) && <Price {...offer} />}
        </div>
      ))}
      {watched &&
        SQUARES.filter((square) => (watched.free | watched.priced) & (1 << square)).map(
          (square) => (
            <div
              key={square}
              class={watched.free & (1 << square) ? "threat" : "threat priced"}
              style={{
                ...onBox(inset(tileBox(size, square), 2)),
                "--seat": seats[watched.seat]?.colour,
              }}
            >
              {!(watched.free & (1 << square)) && <Coin />}
            </div>
          ),
        )}
      {snowmen
        .filter((each) => each === watched || pickable.includes(each))
        .map((each) => (
          <div
            key={each.id}
            class={
              each === chosen || each === watched ? "halo chosen" : chosen ? "halo quiet" : "halo"
            }
            style={onBox(around(each.id) as Box)}
          />
        ))}
      {advice && around(advice.snowman) && (
        <div
          class="ring"
          style={onBox(around(advice.snowman) as Box)}
          data-advised={wanted === advice.snowman ? "now" : "also"}
        />
      )}
      {advice && advice.square !== null && (
        <div
          class="ring"
          style={onBox(boxOf(advice) as Box)}
          data-advised={isHalfMade && !actions.includes(advice) ? "now" : "also"}
        />
      )}
      {wasPlayed && boxOf(wasPlayed) && <Played box={boxOf(wasPlayed)} />}
      {SQUARES.map(tile)}
    </>
  );
}

interface PickerProps extends CometProps {
  /** The snowmen of one tile, with those that can be picked first. */
  crowd: SnowmanFigure[];
  part: Box;
  /** The snowman to press next, for an advised move. */
  wanted?: number | null;
}

/** The first press picks the snowman that is nearest to it, and each further one the next. */
function Picker({ board, seats, box, selection, crowd, part, wanted }: PickerProps) {
  const { chosen, watched, pickable } = selection;
  const at = crowd.indexOf((watched ?? chosen) as SnowmanFigure);
  const advised = crowd.find(({ id }) => id === wanted);
  const first = crowd.filter((each) => pickable.includes(each));
  const { seat, square, height } = (crowd[at] ?? advised ?? crowd[0]) as SnowmanFigure;
  const others = crowd.length > 1 ? `, one of ${crowd.length} here: press again for the next` : "";

  function press({ detail, offsetX, offsetY }: MouseEvent) {
    const distance = (snowman: SnowmanFigure) => {
      const { x, y, width, height } = boxAround(spotOf(box.width, snowman, board.snowmen));
      return Math.hypot(x + width / 2 - part.x - offsetX, y + height / 2 - part.y - offsetY);
    };
    const likely = first.length ? first : crowd;
    const [nearest] = detail ? likely.toSorted((a, b) => distance(a) - distance(b)) : likely;
    const next = crowd.length > 1 ? crowd[(at + 1) % crowd.length] : undefined;
    selection.press((advised ?? (at < 0 ? nearest : next))?.id ?? null);
  }

  return (
    <button
      type="button"
      class={first.length ? "pick" : "watch"}
      style={onBox(part)}
      aria-pressed={at >= 0}
      aria-label={`${possessive(seats[seat]?.name ?? "")} snowman on ${squareName(square)}, height ${height}${others}`}
      data-next={first.length > 0 && !chosen}
      data-repeats={others || undefined}
      {...advising(advised !== undefined)}
      onClick={press}
    />
  );
}

interface DestinationProps {
  offer: SnowmanOffer;
  part: Box;
  isAdvised: boolean;
  play(move: string): void;
}

function Destination({
  offer: { move, kind, square, price },
  part,
  isAdvised,
  play,
}: DestinationProps) {
  const action = kind === "field" ? "Shield" : "Move to";
  return (
    <button
      type="button"
      class="destination"
      style={onBox(part)}
      aria-label={`${action} ${squareName(square ?? 0)}, ${price ? "for 1 coin" : "free"}`}
      data-next
      {...advising(isAdvised)}
      onClick={() => play(move)}
    >
      <Price {...{ kind, price }} />
    </button>
  );
}

function Price({ kind, price }: Pick<SnowmanOffer, "kind" | "price">) {
  return (
    <span class={`price ${price ? "paid" : ""} for-${kind}`}>
      {price ? <Coin /> : null}
      {kind === "field" ? "Shield" : price || "Free"}
    </span>
  );
}
