// replaces: common/particle.wgsl
// uses: life/world.wgsl

// Lines are drawn from a list of their ends.
alias Particle = Neighbour;
