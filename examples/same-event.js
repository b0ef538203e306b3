// Tells two reports of one earthquake from a report of another. The reports are made up.
import { match } from "wenmai";

const first =
  "A magnitude 6.1 earthquake struck near Valdoria on Tuesday, killing 14 people. " +
  "The quake brought down a school in the town of Merin. Rescuers in Valdoria searched the rubble all night.";
const second =
  "Fourteen people died when an earthquake of magnitude 6.1 hit Valdoria on Tuesday. " +
  "In Merin, a school collapsed in the quake. Rescuers are still searching the rubble.";
const other =
  "A magnitude 4.8 earthquake shook Port Keswin on Saturday. " +
  "No one was hurt, though the quake cracked roads near Lake Ostra. Ferries to Port Keswin ran as usual.";

for (const article of [second, other]) {
  const { match: isSame, score, facts } = await match(first, article);
  console.log(isSame ? "same" : "different", score.toFixed(2), facts.names.both);
}
