import { useRef } from "preact/hooks";
import { type Box, inset, onBox } from "../../board/Stage";
import { Piece, type Spot } from "../../pieces/Piece";
import { pure } from "../../ui/pure";
import { listed, possessive, range } from "../../ui/words";
import type { Props } from "./Board";
import { Choices } from "./Choices";
import { CloseUp } from "./CloseUp";
import { boxAround, SIDE, spotOf, squareName, tileBox, tilesOf } from "./layout";
import { Snowman } from "./Snowman";
import type { Selection } from "./selection";
import { SuitSign } from "./suits";
import { Tile } from "./Tile";
import { Trail } from "./Trail";

export interface CometProps extends Props {
  box: Box;
  selection: Selection;
}

export function Comet(props: CometProps) {
  const { board, cue, log, seats, tempo, advised, played, selection } = props;
  const box = tilesOf(props.box);
  const size = box.width;
  const { snowmen, offers, fight } = board;
  // Those that have melted away are kept too, for their puddles.
  const spots = useRef(new Map<number, Spot>()).current;
  for (const snowman of snowmen) spots.set(snowman.id, spotOf(size, snowman, snowmen));

  const figure = (id?: number | null) => snowmen.find((each) => each.id === id);
  const attacker = figure(fight?.attacker ?? cue?.attacker);
  const hurt = cue?.attacker === undefined ? undefined : cue.snowman;
  const victim = fight ? (fight.victim ?? selection.chosen?.id) : hurt;
  const xOf = (id?: number) => spots.get(id ?? -1)?.x ?? Number.NaN;
  const colour = (seat: number) => seats[seat]?.colour ?? "grey";
  const crowdOn = (at: number) =>
    snowmen
      .filter(({ square }) => square === at)
      .map(
        ({ seat, height }) => `${possessive(seats[seat]?.name ?? "")} snowman of height ${height}`,
      );

  // The latest turn leaves its marks until the next one begins.
  const told = log.filter((event) => event.cue);
  const latest = told
    .filter(({ turn }) => turn === told.at(-1)?.turn)
    .flatMap((event) => event.cue ?? []);
  const walked = latest.find(({ walk }) => walk);
  const melted = latest.find(({ kind }) => kind === "melt");
  const puddle = melted && spots.get(melted.snowman);

  function route(move: string | undefined, ink?: string) {
    const { snowman, walk } = offers.find((offer) => offer.move === move) ?? {};
    const square = figure(snowman)?.square;
    return walk && square !== undefined && <Trail {...{ size, square, walk }} colour={ink} />;
  }

  return (
    <>
      <Rim {...props.box} />
      <div class="comet" style={{ ...onBox(box), fontSize: `${size / 25}px` }}>
        {board.tiles.map((tile, square) => (
          <Tile key={square} {...{ tile, square, size }} crowd={listed(crowdOn(square))} />
        ))}
        <svg class="way under" aria-hidden="true">
          {walked?.walk && !played && (
            <Trail
              size={size}
              square={walked.square}
              walk={walked.walk}
              colour={colour(walked.seat)}
            />
          )}
          {route(played, "#3b4656")}
        </svg>
        {puddle && (
          <Piece spot={{ ...puddle, layer: 2 }}>
            <ellipse class="puddle" rx="32" ry="9" fill={colour(melted.seat)} />
          </Piece>
        )}
        {fight && attacker && (
          <div class="battleground" style={onBox(tileBox(size, attacker.square))} />
        )}
        <Choices {...props} box={box} />
        {snowmen.map((snowman) => (
          <Snowman
            key={snowman.id}
            {...{ snowman, size, cue, tempo }}
            suit={board.players[snowman.seat]?.suit ?? ""}
            spot={spots.get(snowman.id) as Spot}
            facesWest={snowman === attacker && xOf(victim) < xOf(attacker.id)}
            worried={snowman.id === victim}
          />
        ))}
        {fight && fight.victim !== null && (
          <div class="held-up" style={onBox(boxAround(spots.get(fight.victim) as Spot))}>
            <b>Held up!</b>
          </div>
        )}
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
        <svg class="way" aria-hidden="true">
          {route(advised)}
        </svg>
        {cue && attacker && hurt !== undefined && (
          <CloseUp
            key={cue.step}
            kind={cue.kind}
            attacker={{ colour: colour(attacker.seat), height: attacker.height }}
            victim={{ colour: colour(cue.seat), height: cue.height }}
            isLow={cue.square < (SIDE * SIDE) / 2}
          />
        )}
      </div>
    </>
  );
}

/** The ice round the tiles. Its arrows lead out at each edge, and in at the opposite one. */
const Rim = pure(function Rim(box: Box) {
  return (
    <div class="rim" style={onBox(box)}>
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        {range(4).flatMap((side) =>
          range(SIDE).map((lane) => (
            <path
              key={`${side} ${lane}`}
              d="M-3.2 .8l1.4-1.5 1.4 1.5M.4-.7l1.4 1.5 1.4-1.5"
              transform={`rotate(${90 * side}) translate(${23.4 * (lane - 1.5)} -48.3)`}
            />
          )),
        )}
      </svg>
    </div>
  );
});
