import "../ui/form.css";
import { useEffect, useState } from "preact/hooks";
import { recall, remember } from "../app/storage";
import { loadArt } from "../board/art";
import { PracticeLink } from "../lesson/Practice";
import { ClubPassword } from "../player/ClubPassword";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { range, YOU } from "../ui/words";
import type { FormField, GameCard, Lobby, Player, Setup, Update } from "../wire";
import { type Draft, keepDraft, readDraft } from "./draft";
import { Field, isPerSeat, SeatField } from "./fields";
import { botName, carriedOver, PERSON, PlayerFields, usualBot } from "./PlayerFields";
import { openTerms, TermsFields, termsInForce } from "./TermsFields";

const RANDOM = "random";

interface Props {
  game: GameCard;
  lobby: Lobby;
  /** The game that these people have just played. */
  last?: Update;
  problem: string;
  onStart(setup: Setup): void;
  /** The problem may be mended now. */
  onEdit(): void;
  onClose(): void;
}

function newDraft(lobby: Lobby, game: GameCard, known: Player[], last?: Update): Draft {
  return {
    game: game.name,
    count: Math.min(Math.max(game.least_players, last?.seats.length ?? 1), game.most_players),
    everyone: range(game.most_players).map((place) => known[place] ?? usualBot(lobby, game.name)),
    first: null,
    mode: 0,
    chosen: {},
    terms: {
      allows_stand_ins: last?.allows_stand_ins ?? false,
      is_rated: last?.is_rated ?? false,
      days_a_turn: last?.days_a_turn ?? 0,
    },
  };
}

/** As the table will name them, with a number after each name that two of them have. */
function namesOf(lobby: Lobby, players: Player[]): string[] {
  const people = players.filter(({ bot }) => !bot).length;
  const names = players.map(({ name, bot, open }, place) => {
    if (name || bot) return name || botName(lobby, bot ?? "");
    return people === 1 && !open ? YOU : `Player ${place + 1}`;
  });
  return names.map((name, place) => {
    const alike = range(names.length).filter((other) => names[other] === name);
    return alike.length > 1 ? `${name} ${alike.indexOf(place) + 1}` : name;
  });
}

export function SetupForm({ game, lobby, last, problem, onStart, onEdit, onClose }: Props) {
  // As the form opened. People who come and go meanwhile must not change places in it.
  const [known] = useState(last ? carriedOver(last) : [{ ...PERSON, name: recall("name") }]);
  const [draft, setDraft] = useState(() => {
    const earlier = readDraft();
    return earlier?.game === game.name ? earlier : newDraft(lobby, game, known, last);
  });
  const { count, everyone, chosen, terms } = draft;
  const mode = game.modes[draft.mode];

  useEffect(() => {
    loadArt(game.name).catch(console.warn);
  }, []);

  function change(news: Partial<Draft>) {
    keepDraft({ ...draft, ...news });
    setDraft({ ...draft, ...news });
    onEdit();
  }

  function close() {
    keepDraft(null);
    onClose();
  }

  /** What a mode has a value for starts from that again. */
  function changeMode(name: string) {
    const index = game.modes.findIndex((other) => other.name === name);
    const suggested = { ...mode?.suggested, ...game.modes[index]?.suggested };
    const others = Object.entries(chosen).filter(([key]) => !(key in suggested));
    change({ mode: index, chosen: Object.fromEntries(others) });
  }

  const players = everyone.slice(0, count);
  const people = players.filter((player) => !player.bot).length;
  const first = draft.first !== null && draft.first < count ? draft.first : null;
  const isShown = ({ key, least_players, control }: FormField) =>
    mode?.fixed[key] === undefined &&
    count >= least_players &&
    !(control.kind === "number" && control.bots_only && people > 0);
  const fields = game.fields.filter(isShown);
  const bound = (field: FormField) => {
    const { key } = field;
    const usual = people === count ? field.default_without_bots : field.default;
    return {
      field,
      value: (isShown(field) ? chosen[key] : mode?.fixed[key]) ?? mode?.suggested[key] ?? usual,
      onChange: (value: string) => change({ chosen: { ...chosen, [key]: value } }),
    };
  };

  const isFree = ({ seat }: Player, place: number) =>
    seat !== null && players.every((other, at) => at === place || other.seat !== seat);
  const houseRules = fields.filter(({ is_house_rule }) => is_house_rule);
  const inUse = houseRules.filter((field) => bound(field).value !== field.default).length;
  const usual = openTerms(lobby, game, players);
  const open = { ...usual, mayRate: usual.mayRate && !inUse };
  const sharing = players.filter(({ bot, open, seat }) => !bot && !open && seat === null).length;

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
      ...termsInForce(terms, open),
    });
  }

  return (
    <Dialog title={game.title} isForm onClose={close}>
      <form id="setup" class="dialog-body" onSubmit={start}>
        {mode && (
          <div class="stacked">
            <Choice
              label="Game"
              help={mode.help}
              choices={game.modes.map(({ name }) => name)}
              value={mode.name}
              onChange={changeMode}
            />
          </div>
        )}
        {game.least_players < game.most_players && (
          <Choice<number>
            label="Players"
            choices={range(game.most_players + 1).slice(game.least_players)}
            value={count}
            onChange={(count) => change({ count })}
          />
        )}
        <div class="players">
          {players.map((player, place) => (
            <fieldset key={place} class="player" aria-label={`Player ${place + 1}`}>
              <PlayerFields
                {...{ lobby, place, player }}
                game={game.name}
                known={known.filter((each) => isFree(each, place))}
                needsName={players.some(({ open }) => open)}
                onChange={(changed) => change({ everyone: everyone.with(place, changed) })}
              />
              {fields.filter(isPerSeat).map((field) => (
                <SeatField key={field.key} place={place} {...bound(field)} />
              ))}
            </fieldset>
          ))}
          {sharing > 1 && !last && (
            <p class="small-print">The game counts in your profile for the first person here.</p>
          )}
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
                change({ first: value === RANDOM ? null : Number(value) })
              }
            >
              <option value={RANDOM}>Draw lots</option>
              {namesOf(lobby, players).map((name, place) => (
                <option key={place} value={place}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
        <TermsFields {...{ lobby, open, terms }} onChange={(terms) => change({ terms })} />
        {fields
          .filter(({ is_house_rule }) => !is_house_rule)
          .map((field) => (
            <Field key={field.key} least={mode?.least[field.key]} {...bound(field)} />
          ))}
        {houseRules.length > 0 && (
          <details
            class="folded"
            onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}
          >
            <summary>House rules{inUse > 0 && `: ${inUse} in use, so not rated`}</summary>
            {houseRules.map((field) => (
              <Field key={field.key} {...bound(field)} />
            ))}
          </details>
        )}
      </form>
      <div class="dialog-actions">
        <ClubPassword onAccepted={onEdit} />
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
