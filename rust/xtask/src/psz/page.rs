//! Carrying out `docs/psz.md` as a reader would, with the commands, names and code that it prints.

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::addon;

/// The text under one heading.
pub struct Section<'a>(&'a str);

impl<'a> Section<'a> {
    pub fn of(page: &'a str, title: &str) -> Result<Self> {
        let found = page.split("\n## ").find(|section| section.starts_with(title));
        found.map(Self).with_context(|| format!("docs/psz.md has no section {title:?}"))
    }

    fn blocks(&self, language: &str) -> Result<Vec<&'a str>> {
        let fenced = self.0.split("```").skip(1).step_by(2);
        let blocks: Vec<_> = fenced.filter_map(|block| block.strip_prefix(language)).collect();
        ensure!(!blocks.is_empty(), "a section of docs/psz.md has lost its {language}");
        Ok(blocks)
    }

    /// The names in code type of a numbered instruction.
    fn names_in(&self, number: u32) -> Result<Vec<&'a str>> {
        let line = self.0.lines().skip(1).find(|line| line.starts_with(&format!("{number}. ")));
        let line = line.with_context(|| format!("docs/psz.md has lost instruction {number}"))?;
        Ok(line.split('`').skip(1).step_by(2).collect())
    }

    /// Runs its first block of commands without a shell, which Windows may lack.
    pub fn run_commands(&self, shell: &Shell) -> Result<()> {
        for line in self.blocks("sh")?[0].lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                ["mkdir", "-p", ref folders @ ..] => {
                    folders.iter().try_for_each(|folder| shell.create_dir(folder).map(drop))?;
                }
                ["rm", "-rf", ref paths @ ..] => {
                    paths.iter().try_for_each(|path| shell.remove_path(path))?;
                }
                ["touch", file] => shell.write_file(file, "")?,
                ["cp", "-r", from, into] => {
                    let from = shell.current_dir().join(from);
                    let name = from.file_name().context("cp names no folder")?;
                    addon::copy_folder(&from, &shell.current_dir().join(into).join(name))?;
                }
                ["cp", ref files @ .., into] => {
                    files.iter().try_for_each(|file| shell.copy_file(file, into))?;
                }
                _ => bail!("docs/psz.md has a command that this test cannot run: {line}"),
            }
        }
        Ok(())
    }

    /// The old `companion_npc.gd`, after the four instructions of step 2.
    pub fn edit_companion(&self, script: &str) -> Result<String> {
        let (kept, calls, deleted) = (self.names_in(1)?, self.names_in(2)?, self.names_in(3)?);
        let lines = script.lines().skip(1);
        let mut parts = declarations(lines.filter(|line| {
            !calls.iter().any(|call| line.starts_with('\t') && line.contains(call))
        }));
        parts.retain(|part| match declared(part) {
            Some(("func", name)) => kept.contains(&name),
            Some((_, name)) => !deleted.contains(&name),
            None => false,
        });
        let rest = parts.concat();
        parts.retain(|part| {
            declared(part)
                .is_some_and(|(kind, name)| kind == "func" || rest.matches(name).count() > 1)
        });
        Ok(format!("{}\n{}", self.blocks("gdscript")?[0].trim_start(), parts.concat()))
    }

    /// The stand-in's player has its edits already, so each piece of the page must be found in it.
    pub fn check_player(&self, script: &str) -> Result<()> {
        let script = script.replace("\r\n", "\n");
        for piece in self.blocks("gdscript")?.iter().flat_map(|block| block.split("\n\n")) {
            let code: Vec<_> = piece.trim().lines().filter(|line| !line.starts_with('#')).collect();
            let is_there = match code.iter().all(|line| line.starts_with('\t')) {
                true => script.contains(&code.join("\n")),
                false => code.iter().all(|line| script.contains(line)),
            };
            ensure!(is_there, "the stand-in's player.gd lacks this from docs/psz.md:\n{piece}");
        }
        Ok(())
    }
}

/// Each unindented line of a script, with the lines that continue it.
fn declarations<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut parts = vec![String::new()];
    for line in lines {
        if line.starts_with(|first: char| first.is_alphabetic() || "@#".contains(first)) {
            parts.push(String::new());
        }
        if let Some(part) = parts.last_mut() {
            *part += &format!("{line}\n");
        }
    }
    parts
}

/// The keyword and the name of a declaration.
fn declared(part: &str) -> Option<(&str, &str)> {
    let (keyword, rest) = part.trim_start_matches("@export ").split_once(' ')?;
    let name = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()?;
    ["func", "var", "const", "enum", "signal"].contains(&keyword).then_some((keyword, name))
}
