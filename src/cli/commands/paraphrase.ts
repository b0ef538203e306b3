import { Command } from "commander";

export const paraphraseCommand = new Command("paraphrase");
