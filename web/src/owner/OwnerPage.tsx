import { useState } from "preact/hooks";
import { link } from "../app/routes";
import { usePolling } from "../app/usePolling";
import { titleOf } from "../lobby/titles";
import { closeTable, fetchOverview, removePlayer, setClubPassword } from "../net/players";
import { LONGEST_PASSWORD } from "../player/ClubPassword";
import { Confirm } from "../ui/Confirm";
import { Notice } from "../ui/Notice";
import { Figures, Page, Panel } from "../ui/Page";
import { TextForm } from "../ui/TextForm";
import { Problem, useAction } from "../ui/useAction";
import { asSpan, counted, listed } from "../ui/words";
import type { Lobby, OpenTable, Overview, Person } from "../wire";

const REFRESH_MS = 3000;

export function OwnerPage({ lobby }: { lobby: Lobby }) {
  const [overview, setOverview] = useState<Overview | null>(null);
  const [failure, setFailure] = useState("");
  const [search, setSearch] = useState("");

  const refresh = () =>
    fetchOverview(search).then(
      (news) => {
        setOverview(news);
        setFailure("");
      },
      ({ message }: Error) => setFailure(message),
    );
  usePolling(refresh, REFRESH_MS, [search]);

  if (!overview) return <Notice busy={!failure} text={failure || "Looking at the server…"} />;
  const { load, people, tables, trouble, last_backup: backup } = overview;
  const backupAge = Math.max(Date.now() - Date.parse(backup), 0) / 1000;
  return (
    <Page title="Your server">
      <Problem text={failure || (trouble && `Games cannot be saved: ${trouble}`)} />
      <Panel>
        <Figures
          figures={[
            ["People at tables", load.people],
            ["Pages at tables", load.pages],
            ["Tables in use", load.open_tables],
            ["Stored games", load.stored_tables],
            ["Of one core", `${Math.round(load.cpu_percent)}%`],
            ["MB of memory", load.memory_mb],
          ]}
        />
        <p>
          {backup ? `The last backup was ${asSpan(backupAge)} ago.` : "There is no backup yet."}{" "}
          <code>icetable admin backup FILE</code> makes one while the server runs.
        </p>
      </Panel>
      <div class="columns">
        <div>
          <Panel title={search ? "Players" : "Who is on"}>
            <TextForm
              label="Find any player by name"
              action="Find"
              longest={lobby.longest_name}
              isOptional
              onSubmit={(name) => setSearch(name.trim())}
            />
            {people.length === 0 && (
              <p>{search ? "Nobody has that name." : "Nobody is at a table."}</p>
            )}
            <ul class="rows">
              {people.map((person) => (
                <PersonRow key={person.handle} person={person} onRemoved={refresh} />
              ))}
            </ul>
          </Panel>
          <Password hasPassword={overview.has_password} onSet={refresh} />
        </div>
        <Panel title="Tables in use">
          {tables.length === 0 && <p>There are none.</p>}
          <ul class="rows">
            {tables.map((table) => (
              <TableRow
                key={table.table}
                table={table}
                title={titleOf(lobby, table.game)}
                onClosed={refresh}
              />
            ))}
          </ul>
        </Panel>
      </div>
    </Page>
  );
}

function PersonRow({ person, onRemoved }: { person: Person; onRemoved(): unknown }) {
  const [isAsking, setAsking] = useState(false);
  const name = person.name || "A player with no name";
  return (
    <li>
      <p>
        <bdi class="name">{name}</bdi>
        <span class="small-print">{person.is_on ? "at a table" : "not on"}</span>
      </p>
      <button
        type="button"
        class="button"
        aria-label={`Remove ${name}`}
        onClick={() => setAsking(true)}
      >
        Remove
      </button>
      {isAsking && (
        <Confirm
          title={`Remove ${name}?`}
          action="Remove for good"
          onConfirm={() => removePlayer(person.handle).then(onRemoved)}
          onClose={() => setAsking(false)}
        >
          Their profile, ratings and chat go, and they resign their games. Their opponents keep
          theirs. They can come back as someone new, unless you set a club password.
        </Confirm>
      )}
    </li>
  );
}

function TableRow({
  table,
  title,
  onClosed,
}: {
  table: OpenTable;
  title: string;
  onClosed(): unknown;
}) {
  const [isAsking, setAsking] = useState(false);
  const players = listed(table.players);
  const notes = [
    title,
    table.is_over ? "over" : counted(table.steps, "step"),
    counted(table.pages, "page"),
  ];
  return (
    <li>
      <a href={link("table", table.table)}>
        <b>{players}</b>
        <span class="small-print">{notes.join(" · ")}</span>
      </a>
      <button
        type="button"
        class="button"
        aria-label={`Close the table of ${players}`}
        onClick={() => setAsking(true)}
      >
        Close
      </button>
      {isAsking && (
        <Confirm
          title="Close this table?"
          action="Close it for good"
          onConfirm={() => closeTable(table.table).then(onClosed)}
          onClose={() => setAsking(false)}
        >
          Nobody can play or watch there again. An unfinished game counts for nobody.
        </Confirm>
      )}
    </li>
  );
}

function Password({ hasPassword, onSet }: { hasPassword: boolean; onSet(): unknown }) {
  const { run, problem } = useAction();
  const [changes, setChanges] = useState(0);
  const set = (password: string) =>
    run(async () => {
      await setClubPassword(password);
      await onSet();
      setChanges(changes + 1);
    });
  return (
    <Panel title="Club password">
      <p role="status">
        {hasPassword
          ? "Only those who have given the password can make a table. A new one asks them all again."
          : "Anyone can make a table. With a password, others can still join one by its link."}
      </p>
      <TextForm
        key={changes}
        label={hasPassword ? "A new password" : "A password"}
        action="Set"
        longest={LONGEST_PASSWORD}
        onSubmit={set}
      />
      <Problem text={problem} />
      {hasPassword && (
        <button type="button" class="button" onClick={() => set("")}>
          Have no password
        </button>
      )}
    </Panel>
  );
}
