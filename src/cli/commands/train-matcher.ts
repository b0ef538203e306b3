import { Command } from "commander";

export const matcherTrainer = new Command("matcher");
