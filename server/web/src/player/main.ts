// First, so that a game's styles come after the shared ones.
import "../../styles/app.css";
import { followOtherTabs } from "../connection/client";
import { isGuest } from "../connection/storage";
import { reasonOf } from "../ui/errors";
import { playerWords } from "../ui/player_words";
import { refresh, start } from "../ui/shell";
import { toast } from "../ui/toast";
import { boardsView } from "./boards";
import { historyView } from "./history";
import { homeView } from "./home";
import { lessonView, withLesson } from "./lesson";
import { practiceView } from "./practice";
import { raceView } from "./race/race";
import { racesView } from "./race/races";
import { ownReplayView, publicReplayView } from "./replays";
import { dailyView, endlessView, playlistView } from "./runs";

start({
  title: isGuest ? "Stonecutter (guest)" : "Stonecutter",
  menu: [
    ["Play", "", "play", "daily", "playlist", "practice", "learn"],
    ["Race", "races", "race"],
    ["Boards", "boards", "replay"],
    ["You", "you", "run"],
  ],
  views: {
    "": homeView,
    play: withLesson(endlessView),
    daily: withLesson(dailyView),
    playlist: withLesson(playlistView),
    practice: withLesson(practiceView),
    learn: lessonView,
    races: racesView,
    race: raceView,
    boards: boardsView,
    replay: publicReplayView,
    you: historyView,
    run: ownReplayView,
  },
  explain: playerWords,
});

followOtherTabs((isGone) => {
  toast(isGone ? "Your player was deleted in another tab." : "Another tab has switched player.");
  // Any other view would at once make a new player.
  if (isGone) history.replaceState(null, "", "#/");
  refresh();
});

// Nothing more can be done in a view whose player is gone.
addEventListener("unhandledrejection", ({ reason }) => {
  if (reasonOf(reason) === "UNKNOWN_DEVICE") location.assign("#/");
});
