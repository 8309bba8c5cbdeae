mod attacks;
mod combat;
mod data;
mod mobs;
mod state;
mod support;
mod vectors;
