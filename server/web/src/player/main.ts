// First, so that a game's styles come after the shared ones.
import "../../styles/app.css";
import { isGuest } from "../connection/storage";
import { start } from "../ui/shell";
import { boardsView } from "./boards";
import { historyView } from "./history";
import { homeView } from "./home";
import { practiceView } from "./practice";
import { raceView } from "./race/race";
import { racesView } from "./race/races";
import { ownReplayView, publicReplayView } from "./replays";
import { dailyView, endlessView } from "./runs";

start({
  title: isGuest ? "Stonecutter (guest)" : "Stonecutter",
  menu: [
    ["Play", ""],
    ["Race", "races"],
    ["Boards", "boards"],
    ["You", "you"],
  ],
  views: {
    "": homeView,
    play: endlessView,
    daily: dailyView,
    practice: practiceView,
    races: racesView,
    race: raceView,
    boards: boardsView,
    replay: publicReplayView,
    you: historyView,
    run: ownReplayView,
  },
});
