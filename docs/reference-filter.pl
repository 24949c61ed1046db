# Shows Doxygen a header as its users see it. Every line keeps its number, for links to the source.
use strict;
use warnings;

local $/;
$_ = <>;

sub only_newlines { return $_[0] =~ tr/\n//cdr }

# The comment above `#pragma once` describes the file.
s{\A((?://.*\n)*)#pragma once}{($1 =~ s|^//|///|gmr) . '/// @file'}e;

for my $hidden (
    qr/^namespace detail \{\n.*?^\}  \/\/ namespace detail$/ms,  # Unless a comment follows the brace.
    qr/^.*\(detail::trusted_state<.*\n.*\{\}$/m,                 # Constructors that skip the checks.
    qr/^template .*\n\w+\(T\) -> .*;$/m,                         # Deduction guides.
    qr/^ +using (?:typename )?[^=\n]*::\w+;$/m,                  # Names that a base already shows.
    qr/,\s+detail::when\w*<[^=]*> = 0/,                          # Constraints on templates.
    qr/^class \w+\K : (?!public).*(?= \{)/m,                     # Private bases.
) {
    s/$hidden/only_newlines($&)/ge;
}

# Doxygen shares a group's comment among a template's members, but not among those of its instances.
s/public detail::shuffled<.*, (detail::ring_operators)/public $1/;
s/detail::(?:constant_ring|ring_operators)\K<[^{;]*(?= \{)/only_newlines($&)/ge;

# Doxygen does not take a .cuh file for a header, so its classes must say what to include.
if (my ($header) = $ARGV =~ m{.*include/(.*\.cuh)$}) {
    s{^\n((?:///.*\n)+template .*\nclass (\w+))}{/// \@class $2 $header <$header>\n$1}gm;
}
print;
