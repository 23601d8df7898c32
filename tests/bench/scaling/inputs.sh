# The kinds of input of table.sh. Each function writes one of size $n, and measures a command on it.

flat='Landscape Flat = Heightmap(Plane 0 "#888" AirVoxel) Level Start = (Landscape = Flat)'
game() { { cat; echo "$flat"; } >game.gdl; }
check() { game && measure check game.gdl; }
run() { game && measure run game.gdl --ticks "$@"; }
draw() { cat >game.gdl && measure render game.gdl --size 32x18 --distance 48 -o o.png; }
edit() { cat >script && game </dev/null && measure edit game.gdl --world w; }
save() { game </dev/null && voxkiln edit game.gdl --world saved.world; }
# Prints $n lines of a format, with three numbers below $1 that look random, then the line's own.
scatter() {
    awk -v n="$n" -v side="$1" -v format="$2\n" '
        function next_number() { state = state * 48271 % 2147483647; return state % side }
        BEGIN { for (i = state = 1; i <= n; i++)
            printf format, next_number(), next_number(), next_number(), i }'
}
hills() { echo 'Landscape L = Heightmap(Noise(9, 6) "#888" AirVoxel)' >game.gdl; }
export_strip() { hills && measure export game.gdl --box "0,-8,0,$((n - 1)),7,255" "$@"; }

voxels() { each "$n" 'Voxel V& = ("Color" = "#123" "Strength" = &)' | check; }
items() { each "$n" 'Item I& = (Attr = ("a" = &) Appearance = ("Fill" = true))' | run 1; }
levels() { each "$n" 'Level L& = (Landscape = L&) Landscape L& = Heightmap(Plane & "#888" AirVoxel)' | check; }
includes() {
    for ((i = 1; i <= n; i++)); do each 250 "Item I${i}_& = ()" >"$i.gdl"; done
    each "$n" 'Include "&.gdl"' | check
}
extends() { { echo 'Item I0 = (Attr = ("a" = 1))'; each "$n" 'Item I& = (Extends = I0)'; } | check; }
nesting() {
    local tree
    tree=$(each "$n" 'Sequence(' && each "$n" ')')
    each 500 "BehaviorTree T& = $tree" | check
}
nodes() { { echo 'Rule R = For Level Sequence('; each "$n" 'Condition(& > 0)'; echo ')'; } | run 1; }
links() {
    { echo 'Rule R = For Level Sequence('; each "$n" 'Link T&(1)'; echo ')'
        each "$n" 'BehaviorTree T&(x) = Condition(x > 0)'; } | run 1
}
terms() { { echo 'Rule R = For Level Condition(0'; each "$n" '+ &'; echo ')'; } | run 1; }
names() {
    { echo 'Rule R = For Level Sequence('; each "$n" 'Condition(Level.Attr("a&") != "b&")'; echo ')'; } | run 1
}
rules() { each "$n" 'Rule R& = For Level Action Level.AddAttr("a", 1)' | run 1000; }
mistakes() {
    each "$n" 'Landscape L& = Voxel(Gone&) Voxel Good& = "#FFF"' | tr '\n' ' ' | expected_status=1 check
}
shapes() {
    { echo 'Landscape L = Over('; each "$n" 'Sphere((&, 0, -9) 3 "#FFF" AirVoxel)'; echo ')'; } | draw
}
# The sum spans the same heights at any size, so that as many cells are evaluated.
maps() {
    local height
    height=$(awk -v n="$n" 'BEGIN { printf "%f", 4 / n }')
    { echo 'Landscape L = Heightmap(Add('; each "$n" "Noise(9.&1, $height)"; echo ') "#FFF" AirVoxel)'; } | draw
}
volume_maps() {
    { echo 'Landscape L = Volumemap(Add('; each "$n" 'Noise(9.&1, 1)'; echo ') (0, 9999, "#FFF") AirVoxel)'; } >game.gdl
    measure export game.gdl --box 0,0,0,31,31,31 -o o.txt
}
model_cells() {
    hills && voxkiln export game.gdl --box "0,-16,0,$((n / 4096)),-1,255" -o m.vox
    measure info m.vox
}
model_instances() {
    each "$n" 'set &00 9 0 #FFF' | save
    voxkiln export saved.world --box "0,9,0,${n}00,9,0" -o m.vox
    measure check m.vox
}
pixels() {
    hills && measure render game.gdl --size "$((n / 500 + 1))x500" --ortho 64 --distance 64 --lod 0 -o o.png
}
pictures() {
    hills && voxkiln render game.gdl --size "$((n / 500 + 1))x500" --distance 64 -o a.png
    measure compare a.png a.png
}
frames() { hills && measure render game.gdl --size 64x36 --distance 64 --frames "1:$n" -o o.y4m; }
path_keys() {
    each "$n" '& &,9,0 0,0,-9' >path.txt
    hills && measure render game.gdl --size 8x8 --distance 8 --path path.txt --frames 1:1 -o o.y4m
}
herd() {
    echo 'NPC Hen = (Appearance = ("Fill" = true) BehaviorTree = Hen)
          BehaviorTree Hen = Decorator(InfiniteLoop()) Action Self.AddAttr("a", 1)
          Rule Fill = For Level Sequence(Condition(Level.Attr("full") == None) Action Level.SetAttr("full", 1)'
    echo "ForEach(i, Range($n)) Action Level.Spawn(\"Hen\", (i % 100 * 2, 1, (i - i % 100) / 50)))"
}
objects() { herd | run 30 --json; }
saved_objects() {
    herd | game && voxkiln run game.gdl --ticks 2 --world saved.world
    measure run w --ticks 1
}
ticks() { n=20 herd | run "$n"; }
input_events() { each "$n" '0 axis Vertical 0.&' >input.txt && run 1 --input input.txt </dev/null; }
set_lines() { scatter 4096 'set %d %d %d #FFF' | edit; }
box_lines() { scatter 4096 'box %d %d %d 0 0 0 #FFF' | awk '{ $5 = $2 + 9; $6 = $3 + 9; $7 = $4 + 9 } 1' | edit; }
sphere_lines() { scatter 4096 'sphere %d %d %d 5 #FFF' | edit; }
undo_lines() { { scatter 4096 'sphere %d %d %d 2 #FFF'; each "$n" undo; } | edit; }
colours() { scatter 256 'set %d %d %d #%06x' | edit; }
commits() { scatter 4096 'set %d %d %d #FFF\ncommit' | edit; }
saved_cells() { scatter 4096 'set %d %d %d #FFF' | save && measure verify w; }
text_columns() { export_strip -o o.txt; }
vox_columns() { export_strip -o o.vox; }
glb_columns() { export_strip -o o.glb; }
obj_columns() { export_strip --surface smooth -o o.obj; }

row voxels 6000 check
row items 6000 run
row levels 400 check
row includes 25 check
row extends 6000 check
row nesting 50 check
row nodes 20000 run
row links 10000 run
row terms 50000 run
row names 10000 run
row rules 100 run
row mistakes 8000 check
row shapes 500 render
row maps 400 render
row volume_maps 400 export
row model_cells 4000000 info
row model_instances 2000 check
row pixels 200000 render
row pictures 400000 compare
row frames 1000 render
row path_keys 300000 render
row objects 2000 run
row saved_objects 2000 run
row ticks 3000 run
row input_events 200000 run
row set_lines 100000 edit
row box_lines 30000 edit
row sphere_lines 1000 edit
row undo_lines 2000 edit
row colours 6000 edit
row commits 100 edit
row saved_cells 100000 verify
row text_columns 128 export
row vox_columns 512 export
row glb_columns 256 export
row obj_columns 128 export
