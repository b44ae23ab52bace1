import { useState } from "preact/hooks";
import { link } from "../app/routes";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Problem, useAction } from "../ui/useAction";
import { listed, range } from "../ui/words";
import type { EventView, PairingView, RoundView } from "../wire";
import { type Ask, asPoints, nameOf } from "./useEvent";

const PLACES = ["1st", "2nd", "3rd", "4th"];

interface Props {
  event: EventView;
  round: RoundView;
  /** How many of its tables come before these. */
  first?: number;
  /** For the organiser, who can enter and correct results. */
  ask?: Ask;
}

export function Round({ event, round, first = 0, ask }: Props) {
  const [editedTable, setEdited] = useState("");
  const edited = round.pairings.find(({ table }) => table === editedTable);
  return (
    <>
      <ol class="rows pairings">
        {round.pairings.map(({ table, entrants, points, places, is_corrected }, index) => (
          <li key={table}>
            <span class="tag">{first + index + 1}</span>
            <a href={link("table", table)}>
              {entrants.map((entrant, seat) => (
                <span key={entrant} class={places?.[seat] === 0 ? "first" : undefined}>
                  <bdi>{nameOf(event, entrant)}</bdi>
                  {points && <b>{asPoints(points[seat] ?? 0)}</b>}
                </span>
              ))}
            </a>
            <span class="small-print">{is_corrected ? "entered" : !places && "playing"}</span>
            {ask && (
              <button
                type="button"
                class="edit"
                aria-label={`Result of table ${index + 1}`}
                onClick={() => setEdited(table)}
              >
                <Icon name="edit" />
              </button>
            )}
          </li>
        ))}
      </ol>
      {round.byes.length > 0 && (
        <p>Bye: {listed(round.byes.map((entrant) => nameOf(event, entrant)))}</p>
      )}
      {ask && edited && (
        <ResultForm {...{ event, ask }} pairing={edited} onClose={() => setEdited("")} />
      )}
    </>
  );
}

interface FormProps {
  event: EventView;
  pairing: PairingView;
  ask: Ask;
  onClose(): void;
}

function ResultForm({ event, pairing, ask, onClose }: FormProps) {
  const { table, entrants, is_corrected } = pairing;
  const [places, setPlaces] = useState(pairing.places ?? range(entrants.length));
  const { run, problem } = useAction();
  const save = (given: number[] | null) =>
    run(() => ask({ type: "correct", table, places: given }).then(onClose));
  const choice = (label: string, given: number[] | null) => (
    <button key={label} type="button" class="button" onClick={() => save(given)}>
      {label}
    </button>
  );
  return (
    <Dialog title="Enter the result" isForm onClose={onClose}>
      <div class="dialog-body">
        <p>It counts in place of the table’s own.</p>
        {entrants.length === 2 ? (
          <>
            {entrants.map((entrant, seat) =>
              choice(`${nameOf(event, entrant)} won`, [seat, 1 - seat]),
            )}
            {choice("A draw", [0, 0])}
          </>
        ) : (
          <>
            {entrants.map((entrant, seat) => (
              <label key={entrant} class="field">
                <b>{nameOf(event, entrant)}</b>
                <select
                  value={places[seat]}
                  onChange={({ currentTarget: { value } }) =>
                    setPlaces(places.with(seat, Number(value)))
                  }
                >
                  {entrants.map((_, place) => (
                    <option key={place} value={place}>
                      {PLACES[place]}
                    </option>
                  ))}
                </select>
              </label>
            ))}
            <button type="button" class="button primary" onClick={() => save(places)}>
              Save the result
            </button>
          </>
        )}
        {is_corrected && choice("Go by the table again", null)}
        <Problem text={problem} />
      </div>
    </Dialog>
  );
}
