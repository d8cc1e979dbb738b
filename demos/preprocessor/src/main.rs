//! The program that `book.toml` runs.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};
use mdbook_preprocessor::book::BookItem;
use preprocessor::{Expander, address, audit, bundle, offline, package, shaders, stills};

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// With no command, preprocesses the book on standard input
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Answer mdBook's question of whether a renderer is supported
    Supports { renderer: String },
    /// Grade the files that come with the exercises
    Exercises {
        /// Only these exercises
        ids: Vec<String>,
    },
    /// Put the built site and its licences into one archive
    Package {
        #[arg(default_value = "target/site")]
        site: PathBuf,
        #[arg(default_value = "target/particle-lab.zip")]
        archive: PathBuf,
    },
    /// Build the starter's web page, for its tests
    Starter { folder: PathBuf },
    /// Remake the labs' still pictures
    Stills {
        /// Only these labs
        ids: Vec<String>,
    },
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Some(Command::Supports { .. }) => Ok(()),
        Some(Command::Stills { ids }) => stills::remake(Path::new("."), &ids),
        Some(Command::Exercises { ids }) => audit::run(Path::new("."), &ids),
        Some(Command::Package { site, archive }) => package::write(Path::new("."), &site, &archive)
            .map(|()| println!("Wrote {}", archive.display())),
        Some(Command::Starter { folder }) => bundle::build_starter(Path::new("."), &folder),
        None => preprocess(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn preprocess() -> Result<()> {
    let (context, mut book) = mdbook_preprocessor::parse_input(io::stdin())?;
    let source = &context.config.book.src;
    let serving = context
        .config
        .get::<String>("output.html.live-reload-endpoint")?
        .is_some();
    let quick = serving || std::env::var_os("PARTICLE_LAB_QUICK").is_some();
    let bundle = bundle::build(&context.root, &context.root.join(source), quick)?;
    let library = shaders::read(&context.root)?;
    let mut expander = Expander::new(&context.root, source, library, bundle);
    let mut problems = Vec::new();
    book.for_each_mut(|item| {
        if let BookItem::Chapter(chapter) = item
            && let Some(path) = &chapter.source_path
        {
            match expander.expand(path, &chapter.content) {
                Ok(expanded) => chapter.content = expanded,
                Err(found) => problems.extend(found),
            }
        }
    });
    if !problems.is_empty() {
        bail!("the book has mistakes:\n{}", problems.join("\n"));
    }
    shaders::write(expander.downloads(), &context.root.join(source))?;
    let mut pages = Vec::new();
    book.for_each_chapter_mut(|chapter| {
        if let Some(path) = &chapter.source_path {
            chapter.content += &expander.footer(path, !serving);
            pages.push((address(path), chapter.content.clone()));
        }
    });
    if !serving {
        offline::write_worker(&context.root, &context.root.join(source), &pages)?;
    }
    Ok(serde_json::to_writer(
        io::BufWriter::new(io::stdout()),
        &book,
    )?)
}
