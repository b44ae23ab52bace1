import type { ComponentChildren } from "preact";
import type { EntrantView, EventView } from "../wire";
import { asPoints } from "./useEvent";

interface Props {
  event: EventView;
  rows?: EntrantView[];
  /** A control at the end of each row. */
  tool?(entrant: EntrantView): ComponentChildren;
}

export function Standings({ event, rows = event.standings, tool }: Props) {
  const hasBegun = event.rounds.length > 0;
  return (
    <table class="event-standings">
      {hasBegun && (
        <thead>
          <tr>
            <th aria-label="Rank">#</th>
            <th>Name</th>
            <th>Points</th>
            <th title="Buchholz">Buch.</th>
            <th title="Sonneborn–Berger">S–B</th>
            <th>Wins</th>
            {tool && <td />}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map((row) => (
          <tr key={row.entrant} aria-current={row.entrant === event.you}>
            {hasBegun && <td>{row.rank}</td>}
            <th scope="row">
              <bdi>{row.name}</bdi> {!row.is_playing && <span class="small-print">has left</span>}
            </th>
            {hasBegun &&
              [row.points, row.buchholz, row.sonneborn_berger, row.wins].map((value, column) => (
                <td key={column} class={column ? "tie-break" : "points"}>
                  {asPoints(value)}
                </td>
              ))}
            {tool && <td>{tool(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function TieBreaks({ event: { table_size, bye_points } }: { event: EventView }) {
  return (
    <p class="small-print">
      {table_size > 2
        ? "First place is 1 point and last is 0, with even steps between."
        : `A win is 1 point, a draw ½, and a bye ${bye_points}.`}{" "}
      Ties are broken by <b>Buchholz</b>, the points of those you played, then by{" "}
      <b>Sonneborn–Berger</b>, the points of those you beat and half of those you drew with, and
      then by <b>wins</b>.{table_size > 2 && " The opponents at one table count by their average."}
    </p>
  );
}
