# The kinds of input of table.sh. Each function writes one of size $n, and measures a command on it.

flat='Landscape Flat = Heightmap(Plane 0 "#888" AirVoxel) Level Start = (Landscape = Flat)'
game() { { cat; echo "$flat"; } >game.gdl; }
check() { game && measure check game.gdl; }
run() { game && measure run game.gdl --ticks "$@"; }
draw() { cat >game.gdl && measure render game.gdl --size 32x18 --distance 48 -o o.png; }
edit() { cat >script && game </dev/null && measure edit game.gdl --world w "$@"; }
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

# Hills of $n rows of 256 columns, as a file of this kind.
strip() { hills && voxkiln export game.gdl --box "0,-8,0,$((n - 1)),7,255" -o "m.$1"; }
read_strip() { strip "$1" && measure check "m.$1" "${@:2}"; }
# A ring of about $1 quads.
ring() {
    awk -v n="$1" 'BEGIN {
        side = int(sqrt(n)) + 2; step = 6.283185 / side
        for (i = 0; i < side; i++) for (j = 0; j < side; j++) {
            radius = 2 + cos(j * step)
            printf "v %f %f %f\n", radius * cos(i * step), sin(j * step), radius * sin(i * step)
        }
        for (i = 0; i < side; i++) for (j = 0; j < side; j++) {
            a = i * side + 1; b = (i + 1) % side * side + 1; k = (j + 1) % side
            print "f", a + j, b + j, b + k, a + k
        }
    }' >m.obj
}
stl_columns() { export_strip -o o.stl; }
schem_columns() { export_strip -o o.schem; }
palette_columns() { export_strip --palette -o o.glb; }
text_file() { read_strip txt; }
schem_file() { read_strip schem; }
glb_file() { read_strip glb --cells 64; }
stl_file() { read_strip stl --cells 64; }
qubicle_file() { make_file qb m.qb && measure check m.qb; }
luanti_file() { make_file mts m.mts && measure check m.mts; }
triangles() { ring "$n" && measure check m.obj --cells 64; }
# The shell has about $n cells, and so has the solid.
shell_cells() { ring 400 && measure check m.obj --cells "$(awk "BEGIN { print int(sqrt($n / 3)) + 1 }")"; }
solid_cells() {
    ring 400 && measure check m.obj --fill solid --cells "$(awk "BEGIN { print int(($n * 5) ^ (1 / 3)) }")"
}
height_pixels() {
    hills && voxkiln render game.gdl --size "$((n / 500 + 1))x500" --view top --ortho 500 -o m.png
    measure check m.png --heights grey
}
chunks() { make_file chunks region && measure check region; }
drawn_chunks() { make_file chunks region && measure render region --view top --size "$(((n / 32 + 1) * 16))x512" -o o.png; }
map_tiles() { hills && measure map game.gdl --box "0,-8,0,$((n * 512 - 1)),7,255" --redraw -o map; }
kept_map_tiles() {
    local words=(map game.gdl --box "0,-8,0,$((n * 512 - 1)),7,0" -o map)
    hills && voxkiln "${words[@]}" && measure "${words[@]}"
}
cube() { echo '0 0 0 ff8000' >m.txt; }
batch_scenes() {
    for ((i = 1; i <= n; i++)); do echo "$i 0 0 ff8000" >"m$i.txt"; done
    measure export m*.txt -o 'out/{name}.vox'
}
turn() { cube && measure render m.txt --size 160x90 --turntable --frames "1:$n" -o "$1"; }
gif_frames() { turn o.gif; }
png_frames() { turn 'frame%d.png'; }
sprite_pixels() { cube && measure render m.txt --sprites 8 --size "$((n / 4096 + 1))x512" -o o.png; }
exr_pixels() { cube && measure render m.txt --size "$((n / 500 + 1))x500" -o o.exr; }
traced_pixels() {
    local side
    side=$(awk "BEGIN { print int(sqrt($n)) }")
    hills && measure render game.gdl --renderer path --samples 2 --box 0,-8,0,63,7,63 --view top \
        --size "${side}x$side" -o o.png
}
traced_lamps() {
    echo 'Voxel Lamp = ("Color" = "#FFF" "Glow" = 4)' | game
    scatter 64 'set %d %d %d Lamp' | voxkiln edit game.gdl --world saved.world
    measure render w --renderer path --samples 2 --box 0,0,0,63,63,63 --size 64x64 -o o.png
}
stairs() { echo 'Voxel Step = ("Color" = "#888" "Shape" = "Stair") Voxel Rail = ("Color" = "#888" "Shape" = "Fence")'; }
shaped_lines() {
    scatter 256 'set %d %d %d Rail' >script
    stairs | game && measure edit game.gdl --world w
}
shaped_columns() {
    { stairs; echo 'Landscape L = Heightmap(Noise(9, 6) Voxel(Step) AirVoxel)'; } >game.gdl
    measure export game.gdl --box "0,-8,0,$((n - 1)),7,63" -o o.glb
}
printed_columns() {
    { echo 'Voxel Torch = ("Color" = "#888" "Shape" = "Torch")'
        echo 'Landscape L = Box((0, 7, 0) (0, 7, 0) Voxel(Torch:east:wall) Heightmap(Noise(9, 6) "#888" AirVoxel))'; } >game.gdl
    measure export game.gdl --box "0,-8,0,$((n - 1)),7,63" -o o.stl
}
stamp_lines() { ring 400 && each "$n" 'stamp m.obj &00 9 0' | edit --cells 16; }
once() { echo "Rule Start = For Level Decorator(InfiniteLoop()) Decorator(Once()) $1"; }
springs() {
    { echo 'Include liquids'
        once "ForEach(i, Range($n)) Action Level.SetVoxel((i % 30 * 16, 2, (i - i % 30) / 30 * 16), \"Water\")"; } | run 120
}
# Keeps the value $1 as `it`, and works out $2 in each of 100 ticks.
reckon() {
    { once "Action Level.SetAttr(\"it\", $1)"
        echo "Rule Use = For Level Condition(Let(it, Level.Attr(\"it\"), $2))"; } | run 100
}
list_members() { reckon "Range($n)" 'it.Each(i, i * 7919 % 1000).SortBy(i, i).Reversed().Sum(i, i)'; }
map_lookups() { reckon "Range($n).ToMap(i, i)" 'it.Sum(key, it.At(key))'; }
map_keys() { reckon "Range($n).Each(i, \"k\" + i)" 'it.ToMap(key, 1) == it.Reversed().ToMap(key, 1)'; }
strings() { reckon "Range($n)" 'it.Each(i, Number(Format(i, 2)) + "a").Length()'; }
records() {
    { each "$n" 'Data Dish D& = ("Serves" = &)'
        echo 'Rule R = For Level Condition(Definitions("Dish").Sum(dish, AttrOf(dish, "Serves")))'; } | run 100
}
attributes() {
    echo "Rule R = For Level ForEach(i, Range($n)) Action Level.AddAttr(\"a\" + i, 1)" | run 1000
}
cell_attributes() {
    echo "Rule R = For Level ForEach(i, Range($n)) Action (i % 100, -1, (i - i % 100) / 100).AddAttr(\"a\", 1)" | run 100
}
slots() {
    { echo "Item Coal = (Attr = (\"StackSize\" = 1)) Player = (Attr = (\"Slots\" = $n))"
        echo "Rule R = For Player Sequence(Action Self.Store(\"Coal\", $n) Action Self.Take(\"Coal\", $n))"; } | run 2000
}
widgets() {
    { echo "Screen S = For Player Grid(ForEach(i, Range($n)) Button(\"Make\") Action Self.AddAttr(\"a\", i))"
        echo 'Player = (Attr = ("a" = 0))'; } | game
    measure render game.gdl --size 64x36 --distance 8 --ticks 1 --hud --frames 1:50 -o o.y4m
}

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
row stl_columns 128 export
row schem_columns 512 export
row palette_columns 256 export
row text_file 64 check
row schem_file 512 check
row glb_file 128 check
row stl_file 128 check
row qubicle_file 1000000 check
row luanti_file 1000000 check
row triangles 10000 check
row shell_cells 100000 check
row solid_cells 2000000 check
row height_pixels 400000 check
row chunks 96 check
row drawn_chunks 96 render
row map_tiles 2 map
row kept_map_tiles 20 map
row batch_scenes 100 export
row gif_frames 30 render
row png_frames 30 render
row sprite_pixels 400000 render
row exr_pixels 200000 render
row traced_pixels 50000 render
row traced_lamps 1000 render
row shaped_lines 100000 edit
row shaped_columns 128 export
row printed_columns 128 export
row stamp_lines 500 edit
row springs 60 run
row list_members 1000 run
row map_lookups 500 run
row map_keys 400 run
row strings 500 run
row records 500 run
row attributes 100 run
row cell_attributes 500 run
row slots 25 run
row widgets 800 render
