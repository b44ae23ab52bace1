import { useState } from "preact/hooks";
import { inset, onBox } from "../../board/Stage";
import { MarkedPyramid, SeatShape } from "../../pieces/marks";
import { Piece } from "../../pieces/Piece";
import { LookAway } from "../../table/Secrets";
import { listed } from "../../ui/words";
import type { BlackIceCue, BlackIceLock } from "../../wire";
import type { Props } from "./Board";
import { Codes, Lock } from "./Codes";
import { Sign } from "./faces";
import { keySpot, type Layout, lockSpot } from "./layout";

/** How far a key's blade reaches out of its row, in the key's own units. */
const BLADE = 9;

interface LocksProps extends Props {
  layout: Layout;
  /** The code of each lock that stands open. */
  opened: (string | null)[];
}

export function Locks({
  board,
  cues,
  seats,
  held,
  settings,
  toMove,
  over,
  layout,
  opened,
}: LocksProps) {
  const cell = (place: number) => layout.cell(layout.locks, place);
  const [recalling, setRecalling] = useState(false);
  const aided = settings.memory_aid === "true";
  const shared = held.length > 1;
  const shown = (lock: BlackIceLock) =>
    opened[board.locks.indexOf(lock)] ?? (aided && !shared ? lock.code : null);
  const peekersOf = (lock: BlackIceLock) => (aided || over ? lock.peeked_by : []);
  const places = board.locks.map((lock, place) => ({ lock, place }));

  function inWords(lock: BlackIceLock, place: number): string {
    const names = listed(peekersOf(lock).map((seat) => seats[seat]?.name ?? ""));
    return `Lock ${place + 1}: ${shown(lock) ?? "hidden"}${names && `, seen by ${names}`}.`;
  }

  return (
    <>
      <p class="unseen">{board.locks.map(inWords).join(" ")}</p>
      {aided && shared && toMove !== null && (
        <button
          type="button"
          class="recall"
          style={onBox({ ...layout.panel, width: 60, height: 46 })}
          onClick={() => setRecalling(true)}
        >
          Recall my peeks
        </button>
      )}
      {places.map(({ lock, place }) => (
        <p
          key={place}
          class="caption"
          style={onBox(
            inset(cell(place), 2, 2, BLADE * keySpot(layout.cell(layout.near, place)).scale),
          )}
          aria-hidden="true"
        >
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
          <b>
            {place + 1} {shown(lock)}
            {opened[place] && (opened[place] === board.keys[board.player]?.[place] ? " ✓" : " ✗")}
          </b>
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
            <Piece key={lock.id} spot={lockSpot(cell(place))}>
              <g
                key={seen?.step}
                class={opened[place] ? "lock open" : code ? "lock known" : "lock"}
              >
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
                  <MarkedPyramid name={code} size={0} scale={opened[place] ? 1.25 : 1} />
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
