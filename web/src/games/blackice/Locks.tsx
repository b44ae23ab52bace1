import { useState } from "preact/hooks";
import { type Box, onBox } from "../../board/Stage";
import { MarkedPyramid, SeatShape } from "../../pieces/marks";
import { Piece } from "../../pieces/Piece";
import { LookAway } from "../../table/Secrets";
import { listed } from "../../ui/words";
import type { BlackIceCue, BlackIceLock } from "../../wire";
import type { Props } from "./Board";
import { Codes, Lock } from "./Codes";
import { Sign } from "./faces";
import { spotIn } from "./layout";

export function Locks(props: Props & { box: Box; cell(place: number): Box }) {
  const { board, cues, seats, held, settings, toMove, over, box, cell } = props;
  const [recalling, setRecalling] = useState(false);
  const aided = settings.memory_aid === "true";
  const shared = held.length > 1;
  // A view with no seat has codes in it only once the game is over, as in a review.
  const isOpen = (lock: BlackIceLock) => lock.code !== null && (over || held.length === 0);
  const shown = (lock: BlackIceLock) => (isOpen(lock) || (aided && !shared) ? lock.code : null);
  const peekersOf = (lock: BlackIceLock) => (aided || isOpen(lock) ? lock.peeked_by : []);
  const places = board.locks.map((lock, place) => ({ lock, place }));

  function inWords(lock: BlackIceLock, place: number): string {
    const names = listed(peekersOf(lock).map((seat) => seats[seat]?.name ?? ""));
    return `Lock ${place + 1}: ${shown(lock) ?? "hidden"}${names && `, seen by ${names}`}.`;
  }

  return (
    <>
      <section class="slab locks-row" style={onBox(box)}>
        <header>
          <h2>Locks</h2>
          {aided && shared && toMove !== null && (
            <button type="button" onClick={() => setRecalling(true)}>
              <span>Recall my peeks</span>
            </button>
          )}
        </header>
        <p class="unseen">{board.locks.map(inWords).join(" ")}</p>
      </section>
      {places.map(({ lock, place }) => (
        <p key={place} class="caption" style={onBox(cell(place))} aria-hidden="true">
          <span class="peekers">
            {peekersOf(lock).map((seat) => (
              <svg key={seat} viewBox="-23 -11 46 22" aria-hidden="true">
                <SeatShape
                  seat={seat}
                  colour={seats[seat]?.colour}
                  transform="translate(-13) scale(0.6)"
                />
                <g transform="translate(8) scale(0.95)">
                  <Sign face="peek" />
                </g>
              </svg>
            ))}
          </span>
          {place + 1} {shown(lock)}
        </p>
      ))}
      {places
        .toSorted((a, b) => a.lock.id - b.lock.id)
        .map(({ lock, place }) => {
          const here = cues.filter((cue) => cue.lock === lock.id);
          const isSeen = (cue: BlackIceCue) => cue.code && (cue.kind === "reset" || !shared);
          const [seen, unseen] = [here.findLast(isSeen), here.findLast((cue) => !isSeen(cue))];
          const code = shown(lock);
          return (
            <Piece key={lock.id} spot={spotIn(cell(place), 2, 1.28)}>
              <g key={seen?.step} class={isOpen(lock) ? "open" : undefined}>
                {seen?.code && (
                  <g class="glimpse">
                    <MarkedPyramid name={seen.code} size={0} />
                    <text y="-20">{seen.code}</text>
                  </g>
                )}
                <g class={seen && "lifted"}>
                  <g key={unseen?.step} class={unseen && "tilted"}>
                    <Lock />
                  </g>
                </g>
              </g>
              {code && (
                <g key={code} class="remembered">
                  <MarkedPyramid name={code} size={0} />
                </g>
              )}
            </Piece>
          );
        })}
      {recalling && (
        <LookAway name={seats[board.player]?.name ?? ""} onClose={() => setRecalling(false)}>
          <Codes codes={board.locks.map(({ code }, place) => [place, code])} />
        </LookAway>
      )}
    </>
  );
}
