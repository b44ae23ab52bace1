import "../ui/form.css";
import { useState } from "preact/hooks";
import { recall, remember } from "../app/storage";
import { PracticeLink } from "../lesson/Practice";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { range, YOU } from "../ui/words";
import type { FormField, GameCard, Lobby, Player, Setup, Update } from "../wire";
import { Field, isPerSeat, SeatField } from "./fields";
import { BOT, botName, carriedOver, PERSON, PlayerFields } from "./PlayerFields";

const RANDOM = "random";
const [WAIT, STAND_IN] = ["Wait for them", "Allow a bot"];

interface Props {
  game: GameCard;
  lobby: Lobby;
  /** The game that these people have just played. */
  last?: Update;
  problem: string;
  onStart(setup: Setup): void;
  onClose(): void;
}

export function SetupForm({ game, lobby, last, problem, onStart, onClose }: Props) {
  // As the form opened. People who come and go meanwhile must not change places in it.
  const [known] = useState(last ? carriedOver(last) : [{ ...PERSON, name: recall("name") }]);
  const [count, setCount] = useState(
    Math.min(Math.max(game.least_players, last?.seats.length ?? 1), game.most_players),
  );
  const [allowsStandIns, setStandIns] = useState(last?.allows_stand_ins ?? false);
  const [everyone, setEveryone] = useState(
    range(game.most_players).map((place) => known[place] ?? BOT),
  );
  const [chosenFirst, setFirst] = useState<number | null>(null);
  const [mode, setMode] = useState(game.modes[0]);
  const [chosen, setChosen] = useState<Record<string, string>>({});

  const players = everyone.slice(0, count);
  const people = players.filter((player) => !player.bot).length;
  const first = chosenFirst !== null && chosenFirst < count ? chosenFirst : null;
  const usualName = ({ bot, open }: Player, place: number) => {
    if (bot) return botName(bot);
    return people === 1 && !open ? YOU : `Player ${place + 1}`;
  };
  const fields = game.fields.filter(
    ({ key, least_players }) => mode?.fixed[key] === undefined && count >= least_players,
  );
  const bound = (field: FormField) => {
    const { key } = field;
    const usual = people === count ? field.default_without_bots : field.default;
    return {
      field,
      value: mode?.fixed[key] ?? chosen[key] ?? mode?.suggested[key] ?? usual,
      onChange: (value: string) => setChosen({ ...chosen, [key]: value }),
    };
  };

  const isFree = ({ seat }: Player, place: number) =>
    seat !== null && players.every((other, at) => at === place || other.seat !== seat);
  const hasRemotePlayer =
    people > 1 && players.some(({ open, seat, bot }) => open || (seat !== null && !bot));

  function start(event: Event) {
    event.preventDefault();
    const used = game.fields.filter(({ least_players }) => count >= least_players);
    const options = used.map((field) => {
      const { value } = bound(field);
      return [field.key, isPerSeat(field) ? value.split(",").slice(0, count).join() : value];
    });
    const [host] = players;
    if (!last && host && !host.bot && !host.open) remember("name", host.name);
    onStart({
      game: game.name,
      players,
      first,
      options: Object.fromEntries(options),
      pace: recall("pace"),
      allows_stand_ins: allowsStandIns,
    });
  }

  return (
    <Dialog title={game.title} onClose={onClose}>
      <form id="setup" class="dialog-body" onSubmit={start}>
        {mode && (
          <div class="stacked">
            <Choice
              label="Game"
              help={mode.help}
              choices={game.modes.map(({ name }) => name)}
              value={mode.name}
              onChange={(name) => setMode(game.modes.find((other) => other.name === name))}
            />
          </div>
        )}
        {game.least_players < game.most_players && (
          <Choice<number>
            label="Players"
            choices={range(game.most_players + 1).slice(game.least_players)}
            value={count}
            onChange={setCount}
          />
        )}
        <div class="players">
          {players.map((player, place) => (
            <fieldset key={place} class="player" aria-label={`Player ${place + 1}`}>
              <PlayerFields
                {...{ lobby, place, player }}
                known={known.filter((each) => isFree(each, place))}
                needsName={players.some(({ open }) => open)}
                onChange={(changed) => setEveryone(everyone.with(place, changed))}
              />
              {fields.filter(isPerSeat).map((field) => (
                <SeatField key={field.key} place={place} {...bound(field)} />
              ))}
            </fieldset>
          ))}
          {fields.filter(isPerSeat).map(({ key, label, help }) => (
            <p key={key} class="small-print">
              <b>{label}:</b> {help}
            </p>
          ))}
        </div>
        {count > 1 && (
          <label class="field">
            <b>Who starts</b>
            <select
              value={first ?? RANDOM}
              onChange={({ currentTarget: { value } }) =>
                setFirst(value === RANDOM ? null : Number(value))
              }
            >
              <option value={RANDOM}>Draw lots</option>
              {players.map((player, place) => (
                <option key={place} value={place}>
                  {player.name || usualName(player, place)}
                </option>
              ))}
            </select>
          </label>
        )}
        {hasRemotePlayer && (
          <div class="stacked">
            <Choice
              label="If someone is away"
              help={
                allowsStandIns
                  ? "After 30 seconds, the others may seat a bot for them."
                  : "For as long as it takes."
              }
              choices={[WAIT, STAND_IN]}
              value={allowsStandIns ? STAND_IN : WAIT}
              onChange={(choice) => setStandIns(choice === STAND_IN)}
            />
          </div>
        )}
        {fields.map((field) => (
          <Field key={field.key} hasPeople={people > 0} {...bound(field)} />
        ))}
      </form>
      <div class="dialog-actions">
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" form="setup" class="button primary" data-first>
          Start
        </button>
        {!last && <PracticeLink game={game} />}
      </div>
    </Dialog>
  );
}
