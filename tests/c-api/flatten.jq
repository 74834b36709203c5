# A case of tests/vectors/ as a row of integers, in the order of the C API's structs.
def flag: if . then 1 else 0 end;
def polygon: length, (.[] | .x, .y);
def shot: .releaseTick, .vx, .vy;

if .level.birds then
  [1, (.level.birds.birds | length, (.[] | .x, .y, .speed, .left, .right)),
   (.move.shot | shot), (.assist | flag),
   (.outcome | (.won | flag), (.played.shot | shot), (.hits | length, (.[] | .bird, .tick)))]
else
  [2, (.level.shapes | .par, (.rotate, .scale | flag), (.start, .goal | polygon)),
   (.move.cuts | .rotation, .scale, (.lines | length, (.[] | .a.x, .a.y, .b.x, .b.y))),
   (.outcome | (.won, .perfect | flag), .difference, (.piece | polygon))]
end
| map(tostring) | join(" ")
