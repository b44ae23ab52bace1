import "./profile.css";
import { useEffect, useState } from "preact/hooks";
import { refreshMe, useMe } from "../app/me";
import { link } from "../app/routes";
import { coverOf } from "../board/art";
import { titleOf } from "../lobby/titles";
import { fetchHome, fetchProfile } from "../net/players";
import { Face } from "../ui/Face";
import { Notice } from "../ui/Notice";
import { Figures, Page, Panel } from "../ui/Page";
import { ratingText } from "../ui/Rating";
import { asStoredDay, counted } from "../ui/words";
import type { EventSummary, GameProfile, Lobby, Profile } from "../wire";
import { Account } from "./Account";
import { History } from "./History";
import { RatingGraph } from "./RatingGraph";

interface Props {
  lobby: Lobby;
  /** Empty for the player's own. */
  handle: string;
  /** A game's name. */
  chosen?: string;
}

export function ProfilePage({ lobby, handle, chosen }: Props) {
  const [profile, setProfile] = useState<Profile | Error | null>(null);
  const me = useMe();
  useEffect(() => {
    Promise.all([fetchProfile(handle), refreshMe()]).then(
      ([found]) => setProfile(found),
      setProfile,
    );
  }, []);
  if (profile === null) return <Notice busy text="Opening the profile…" />;
  if (profile instanceof Error) return <Notice text={profile.message} />;

  const games = profile.games.toSorted((a, b) => b.played - a.played);
  const shown = games.find(({ game }) => game === chosen) ?? games[0];
  const address = (game: string) => (handle ? link("player", handle, game) : link("profile", game));
  return (
    <Page title={profile.is_own ? me.name || "Your profile" : profile.name || "A player"}>
      <nav class="game-tabs" aria-label="Games">
        {games.map((each) => (
          <Tab
            key={each.game}
            profile={each}
            title={titleOf(lobby, each.game)}
            isCurrent={each === shown}
            onPick={() => location.replace(address(each.game))}
          />
        ))}
      </nav>
      <div class="columns">
        <div>
          {shown ? (
            <Standing profile={shown} title={titleOf(lobby, shown.game)} isOwn={profile.is_own} />
          ) : (
            <Panel title="No finished games yet">
              <p>Each game will be here, with its review, the levels beaten and a rating.</p>
            </Panel>
          )}
          {shown && shown.history.length > 0 && (
            <History key={shown.game} game={shown.game} latest={shown.history} />
          )}
        </div>
        {(profile.is_own || Boolean(shown?.bests.length)) && (
          <div>
            {shown && <Records profile={shown} />}
            {profile.is_own && <ClubNights lobby={lobby} />}
            {profile.is_own && <Account longestName={lobby.longest_name} />}
          </div>
        )}
      </div>
    </Page>
  );
}

function ratingOf({ ratings, is_provisional }: GameProfile): string | undefined {
  const last = ratings.at(-1);
  return last && ratingText(last.rating, is_provisional);
}

function Tab(props: { profile: GameProfile; title: string; isCurrent: boolean; onPick(): void }) {
  const Cover = coverOf(props.profile.game);
  return (
    <button type="button" aria-current={props.isCurrent} onClick={props.onPick}>
      <svg viewBox="0 0 320 180" aria-hidden="true">
        <Cover />
      </svg>
      <b>{props.title}</b>
      <span class="small-print">
        {ratingOf(props.profile) ?? counted(props.profile.played, "game")}
      </span>
    </button>
  );
}

function Standing({
  profile,
  title,
  isOwn,
}: {
  profile: GameProfile;
  title: string;
  isOwn: boolean;
}) {
  const { played, won, level_beaten: level, ratings, ladder, is_provisional } = profile;
  const peak = ratings.at(-1)?.peak;
  return (
    <Panel title={title}>
      <Figures
        figures={[
          [peak ? `Rating, best ${peak}` : "Rating", ratingOf(profile) ?? "–"],
          won ? [`Won, of ${played}`, won] : ["Played", played],
          [
            "Level beaten",
            <>
              <Face level={level} />
              {level || "–"}
            </>,
          ],
        ]}
      />
      <RatingGraph {...{ ratings, ladder }} />
      {isOwn && is_provisional && (
        <p class="small-print">
          {ratings.length
            ? "The question mark goes after a few more rated games."
            : "Choose Rated when you set up a game, against a bot or a friend, to get a rating."}
        </p>
      )}
      {isOwn && (
        <a class="button primary" href={link("play", profile.game)}>
          Play {title}
        </a>
      )}
    </Panel>
  );
}

function Records({ profile: { bests, rivals } }: { profile: GameProfile }) {
  return (
    <>
      {bests.length > 0 && (
        <Panel title="Solo bests">
          <ul class="rows">
            {bests.map(({ rules, score, turns, has_goal, day }, place) => (
              <li key={place}>
                <p>
                  <b>{rules}</b>
                  <span class="small-print">{asStoredDay(day)}</span>
                </p>
                <b>{has_goal ? counted(turns, "turn") : counted(score, "point")}</b>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {rivals.length > 0 && (
        <Panel title="Against friends">
          <ul class="rows rivals">
            {rivals.map(({ name, won, drawn, lost }, place) => (
              <li key={place}>
                <p>
                  <bdi class="name">{name}</bdi>
                </p>
                <span>
                  {[`${won} won`, drawn > 0 && `${drawn} drawn`, `${lost} lost`]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </>
  );
}

function ClubNights({ lobby }: { lobby: Lobby }) {
  const [events, setEvents] = useState<EventSummary[]>([]);
  useEffect(() => {
    fetchHome().then((home) => setEvents(home.events), console.warn);
  }, []);
  if (events.length === 0) return null;
  return (
    <Panel title="Club nights">
      <ul class="rows">
        {events.map(({ id, title, game }) => (
          <li key={id}>
            <a href={link("club", id)}>
              <b>{title}</b>
              <span class="small-print">{titleOf(lobby, game)}</span>
            </a>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
