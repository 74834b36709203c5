// First, so that a game's styles come after the shared ones.
import "../../styles/admin.css";
import { start } from "../ui/shell";
import { behindToken, signOutView } from "./access";
import { catalogueView } from "./catalogue";
import { editorView } from "./editor";
import { flaggedReplayView, flaggedView } from "./flagged";

start({
  title: "Operators",
  menu: [
    ["Catalogue", ""],
    ["Flagged", "flagged"],
    ["Editor", "editor"],
    ["Sign out", "sign-out"],
  ],
  views: {
    "": behindToken(catalogueView),
    flagged: behindToken(flaggedView),
    replay: behindToken(flaggedReplayView),
    editor: behindToken(editorView),
    "sign-out": signOutView,
  },
});
