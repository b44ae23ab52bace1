import { useState } from "preact/hooks";
import { link } from "../app/routes";
import { post } from "../net/api";
import { ClubPassword } from "../player/ClubPassword";
import { Choice } from "../ui/Choice";
import { Page, Panel } from "../ui/Page";
import { Problem, useAction } from "../ui/useAction";
import { range } from "../ui/words";
import type { NewEvent as Form, Lobby, Made } from "../wire";
import { SYSTEMS } from "./useEvent";

const LARGEST_TABLE = 4;
const HELP = {
  swiss: "Each round pairs people with like scores. Stop after any round.",
  round_robin: "It goes on until everyone has played everyone.",
};

export function NewEvent({ lobby }: { lobby: Lobby }) {
  const games = lobby.games.filter((game) => game.least_players <= 2 && game.most_players >= 2);
  const [form, setForm] = useState<Form>({
    title: "",
    game: games[0]?.name ?? "",
    mode: null,
    system: "swiss",
    table_size: 2,
  });
  const { run, problem } = useAction();
  const change = (news: Partial<Form>) => setForm({ ...form, ...news });
  const game = games.find(({ name }) => name === form.game);
  // A mode that fixes nothing is only a way into the options.
  const modes = game?.modes.filter(({ fixed }) => Object.keys(fixed).length) ?? [];
  const mode = modes.find(({ name }) => name === form.mode) ?? modes[0];
  const sizes = range(Math.min(game?.most_players ?? 2, LARGEST_TABLE) + 1).slice(2);

  function create(event: Event) {
    event.preventDefault();
    void run(async () => location.replace(link("club", (await post<Made>("events", form)).id)));
  }

  return (
    <Page title="Run a club night">
      <Panel class="new-event stacked">
        <p>
          You get one link to share. People join by name, and each round leads them to their table.
        </p>
        <form id="new-event" onSubmit={create}>
          <label class="field">
            <b>Title</b>
            <input
              placeholder={`${game?.title} night`}
              maxLength={lobby.longest_title}
              value={form.title}
              onInput={({ currentTarget: { value } }) => change({ title: value })}
            />
          </label>
          <label class="field">
            <b>Game</b>
            <select
              value={form.game}
              onChange={({ currentTarget: { value } }) =>
                change({ game: value, mode: null, table_size: 2 })
              }
            >
              {games.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </select>
          </label>
          {mode && (
            <Choice
              label="Played as"
              help={mode.help}
              choices={modes.map(({ name }) => name)}
              value={mode.name}
              onChange={(name) => change({ mode: name })}
            />
          )}
          {sizes.length > 1 && (
            <Choice<number>
              label="Players at a table"
              choices={sizes}
              value={form.table_size}
              onChange={(size) => change({ table_size: size })}
            />
          )}
          <Choice
            label="Pairing"
            help={HELP[form.system]}
            choices={Object.values(SYSTEMS)}
            value={SYSTEMS[form.system]}
            onChange={(name) =>
              change({ system: name === SYSTEMS.swiss ? "swiss" : "round_robin" })
            }
          />
        </form>
        <ClubPassword />
        <Problem text={problem} />
        <button type="submit" form="new-event" class="button primary">
          Make the club night
        </button>
      </Panel>
    </Page>
  );
}
