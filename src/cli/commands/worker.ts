import { Command } from "commander";

export const workerCommand = new Command("worker");
