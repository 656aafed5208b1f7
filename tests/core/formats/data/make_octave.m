% Writes octave.txt: octave-cli make_octave.m
% Unless said otherwise, an array holds 0, 1, 2, ... with its last axis varying fastest.

ramp = @(axes) permute(reshape(0:prod(axes) - 1, fliplr(axes)), numel(axes):-1:1);
plain = ramp([3 4]);
words = "1 2 3";
cells = {1, {"a", [2 3]}};
whole = int16(ramp([3 4]));
waves = ramp([3 4]) * (1 - 1i);
many = single(ramp([2 3 2 3 4]));
run.inner.image = ramp([2 3 4]);
run.zero = 0;
scattered = sparse(ramp([3 4]));
range = 0:0.1:0.3;
diagonal = eye(2);
mask = [false true];
odd = [NA Inf -Inf];
none = [];
save_header_format_string("# Created by Octave");
save -text octave.txt plain words cells whole waves many run scattered range diagonal mask odd none
