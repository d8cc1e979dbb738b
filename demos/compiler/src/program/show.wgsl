// Appended to a program that shows particles, with its own function's name in place of `FUNCTION`.

struct LabSpot {
    position: vec2f,
    radius: f32,
    colour: array<f32, 3>,
}

@group(0) @binding(62) var<storage, read_write> lab_marks: array<LabSpot>;

@compute @workgroup_size(64)
fn lab_show(
    @builtin(global_invocation_id) lab_id: vec3u,
    @builtin(num_workgroups) lab_groups: vec3u,
) {
    let lab_index = lab_id.x + lab_id.y * lab_groups.x * 64u;
    if lab_index < arrayLength(&lab_marks) {
        let own = FUNCTION(lab_index);
        let colour = array(own.colour.r, own.colour.g, own.colour.b);
        lab_marks[lab_index] = LabSpot(own.position, own.radius, colour);
    }
}
