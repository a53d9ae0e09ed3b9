// Generated from tables/cards by `CARDSHARP_UPDATE_DOCS=1 cargo test --test cards current`. Do not edit.

use super::*;

forms! {
|b, me, them|
PAWNS {
    doubled_pawns, "doubled-pawns", 2 =>
        (!(w::count(b, me, w::pawns(b, me)) < 2))
        && ((w::pawns(b, me) - w::ahead(b, me, w::pawns(b, me))) & w::behind(b, me, w::pawns(b, me))).any();
    tripled_pawns, "tripled-pawns", 2 =>
        any!(v0 in squares(((w::pawns(b, me) - w::ahead(b, me, w::pawns(b, me))) & w::behind(b, me, w::pawns(b, me)))) => (!(w::count(b, me, (w::pawns(b, me) & w::file(b, me, v0))) < 3)));
    isolated_pawn, "isolated-pawn", 2 =>
        (w::pawns(b, me) & w::isolated(b, me)).any();
    isolated_queen_pawn, "isolated-queen-pawn", 2 =>
        (!(w::pawns(b, me) & w::beside(b, me, Bitboard(0x808080808080808).relative(me))).any())
        && (!(w::pawns(b, them) & Bitboard(0x808080808080808).relative(me)).any())
        && ((w::pawns(b, me) & Bitboard(0x808080808080808).relative(me)) & Bitboard(0x808000000).relative(me)).any();
    hanging_pawns, "hanging-pawns", 2 =>
        (!(w::count(b, me, (w::pawns(b, me) & Bitboard(0x3c000000).relative(me))) < 2))
        && any!(v0 in squares(((w::pawns(b, me) & Bitboard(0x1c000000).relative(me)) & w::left(b, me, w::pawns(b, me)))) => (!(w::pawns(b, me) & w::file(b, me, (w::beside(b, me, (v0 | w::right(b, me, v0))) - (v0 | w::right(b, me, v0))))).any())
        && (!(w::pawns(b, them) & w::file(b, me, (v0 | w::right(b, me, v0)))).any()));
    pawn_chain, "pawn-chain", 2 =>
        any!(v0 in squares((w::pawns(b, me) & w::backward(b, me, w::beside(b, me, w::pawns(b, me))))) => any!(v1 in squares((w::pawns(b, me) & w::forward(b, me, w::beside(b, me, v0)))) => (!((w::pawns(b, me) & w::line(b, me, v0, v1)) & w::backward(b, me, w::beside(b, me, v0))).any())
        && (!(w::count(b, me, w::joined(b, me, (w::pawns(b, me) & w::line(b, me, v0, v1)), v0)) < 3))));
    pawn_phalanx, "pawn-phalanx", 2 =>
        (!(w::count(b, me, w::pawns(b, me)) < 2))
        && (((w::pawns(b, me) & Bitboard(0xffffffffff0000).relative(me)) & (w::left(b, me, w::pawns(b, me)) - w::right(b, me, w::pawns(b, me)))) & Bitboard(0xffffffff000000).relative(me)).any();
    pawn_islands, "pawn-islands", 2 =>
        (w::count(b, them, (Bitboard(0xff).relative(them) & (w::file(b, them, w::pawns(b, them)) - w::right(b, them, w::file(b, them, w::pawns(b, them)))))) < w::count(b, me, (Bitboard(0xff).relative(me) & (w::file(b, me, w::pawns(b, me)) - w::right(b, me, w::file(b, me, w::pawns(b, me)))))))
        && (!(w::count(b, me, w::pawns(b, me)) < 3))
        && (!(w::count(b, me, (Bitboard(0xff).relative(me) & (w::file(b, me, w::pawns(b, me)) - w::right(b, me, w::file(b, me, w::pawns(b, me)))))) < 3));
    pawn_majority, "pawn-majority", 2 =>
        w::pawns(b, me).any()
        && any!(v0 in [Bitboard(0xf0f0f0f0f0f0f0f).relative(me), Bitboard(0xf0f0f0f0f0f0f0f0).relative(me)] => (w::count(b, me, (w::pawns(b, them) & v0)) < w::count(b, me, (w::pawns(b, me) & v0))));
    crippled_majority, "crippled-majority", 2 =>
        any!(v0 in [Bitboard(0xf0f0f0f0f0f0f0f).relative(me), Bitboard(0xf0f0f0f0f0f0f0f0).relative(me)] => (w::count(b, me, (w::pawns(b, them) & v0)) < w::count(b, me, (w::pawns(b, me) & v0)))
        && ((w::pawns(b, me) & v0) & w::behind(b, me, w::pawns(b, me))).any()
        && (!(w::count(b, me, (w::pawns(b, me) & v0)) < 2))
        && (!(w::count(b, me, (w::pawns(b, them) & v0)) < w::count(b, me, ((w::pawns(b, me) & v0) - ((w::pawns(b, me) & v0) & w::behind(b, me, w::pawns(b, me)))))))
        && (!any!(v1 in squares(((w::pawns(b, me) & v0) - w::behind(b, me, (w::pawns(b, me) | w::pawns(b, them))))) => (!(w::count(b, me, (w::pawns(b, me) & w::beside(b, me, (v1 | w::behind(b, me, v1))))) < w::count(b, me, (w::pawns(b, them) & w::beside(b, me, w::ahead(b, me, v1)))))))));
    blocked_pawns, "blocked-pawns", 1 =>
        w::blocked(b, me).any();
    pawn_tension, "pawn-tension", 1 =>
        any!(v0 in squares((w::pawns(b, me) & w::pawn_attacks(b, them))) => (w::pawns(b, them) & w::forward(b, me, w::beside(b, me, v0))).any());
    passed_pawn, "passed-pawn", 2 =>
        (w::pawns(b, me) & w::passed(b, me)).any();
    protected_passed_pawn, "protected-passed-pawn", 2 =>
        ((w::pawns(b, me) & w::passed(b, me)) & w::pawn_attacks(b, me)).any();
    connected_passed_pawns, "connected-passed-pawns", 2 =>
        any!(v0 in squares(((w::pawns(b, me) & w::passed(b, me)) - w::right(b, me, w::file(b, me, w::passed(b, me))))) => (!(w::count(b, me, (w::passed(b, me) & w::joined(b, me, w::file(b, me, w::passed(b, me)), v0))) < 2)));
    outside_passed_pawn, "outside-passed-pawn", 2 =>
        w::main_group(b, me).any()
        && any!(v0 in squares(((w::pawns(b, me) & w::passed(b, me)) - Bitboard(0x1818181818181818).relative(me))) => (!(w::distance(b, me, v0, w::file(b, me, w::main_group(b, me))) < 3))
        && (!any!(v1 in squares(w::passed(b, them)) => (!(w::distance(b, me, v1, w::file(b, me, w::main_group(b, me))) < w::distance(b, me, v0, w::file(b, me, w::main_group(b, me))))))));
    candidate_passed_pawn, "candidate-passed-pawn", 2 =>
        any!(v0 in squares(((w::pawns(b, me) - w::behind(b, me, (w::pawns(b, me) | w::pawns(b, them)))) & w::pawn_reach(b, them))) => (!(w::count(b, me, (w::pawns(b, me) & w::beside(b, me, (v0 | w::behind(b, me, v0))))) < w::count(b, me, (w::pawns(b, them) & w::beside(b, me, w::ahead(b, me, v0)))))));
    pawn_on_seventh, "pawn-on-seventh", 2 =>
        (w::pawns(b, me) & Bitboard(0xff000000000000).relative(me)).any();
    carlsbad_structure, "carlsbad-structure", 2 =>
        w::pawns(b, me).contains_all(Bitboard(0x8100000).relative(me))
        && (!(w::pawns(b, me) & Bitboard(0x404040404040404).relative(me)).any())
        && (!(w::pawns(b, them) & Bitboard(0x1010101010101010).relative(me)).any())
        && w::pawns(b, them).contains_all(Bitboard(0x40800000000).relative(me));
    maroczy_bind, "maroczy-bind", 2 =>
        w::pawns(b, me).contains_all(Bitboard(0x14000000).relative(me))
        && (!(w::pawns(b, me) & Bitboard(0x808080808080808).relative(me)).any())
        && (!(w::pawns(b, them) & Bitboard(0x404040404040404).relative(me)).any())
        && (w::pawns(b, them) & Bitboard(0x8080000000000).relative(me)).any();
    hedgehog, "hedgehog", 2 =>
        w::pawns(b, me).contains_all(Bitboard(0x1b0000).relative(me))
        && (!(w::pawns(b, me) & Bitboard(0x404040404040404).relative(me)).any())
        && (!(w::pawns(b, them) & Bitboard(0x808080808080808).relative(me)).any())
        && w::pawns(b, them).contains_all(Bitboard(0x400000000).relative(me));
    stonewall, "stonewall", 2 =>
        w::pawns(b, me).contains_all(Bitboard(0x28140000).relative(me));
    open_file, "open-file", 1 =>
        (Bitboard(0xff).relative(me) & w::open_files(b, me)).any();
    half_open_file, "half-open-file", 2 =>
        ((Bitboard(0xff).relative(me) - w::file(b, me, w::pawns(b, me))) & w::half_open_files(b, me)).any();
    classical_centre, "classical-centre", 2 =>
        w::pawns(b, me).contains_all(Bitboard(0x18000000).relative(me));
    open_centre, "open-centre", 1 =>
        (!((w::pawns(b, me) | w::pawns(b, them)) & w::centre(b, me)).any())
        && (w::open_files(b, me) & w::centre(b, me)).any();
    closed_centre, "closed-centre", 1 =>
        ((w::blocked(b, me) | w::blocked(b, them)) & Bitboard(0x1818181818181818).relative(me)).any()
        && w::file(b, me, ((w::blocked(b, me) | w::blocked(b, them)) & Bitboard(0x1818181818181818).relative(me))).contains_all(w::centre(b, me))
        && (!(w::count(b, me, w::pawns(b, me)) < 2))
        && (!(w::count(b, me, w::pawns(b, them)) < 2));
    space_advantage, "space-advantage", 2 =>
        (!(w::count(b, me, w::pawns(b, me)) < 3))
        && (!(w::count(b, me, (w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me)))))) < 2))
        && ((((w::count(b, them, (w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them)))))) + w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(them)))) + w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) - Bitboard(0xff000000).relative(them)))) + (2 * w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) & Bitboard(0x3c3c3c00000000).relative(them))))) < (((w::count(b, me, (w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me)))))) + w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)))) + w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) - Bitboard(0xff000000).relative(me)))) + (2 * w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) & Bitboard(0x3c3c3c00000000).relative(me))))))
        && (!((((w::count(b, me, (w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me)))))) + w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)))) + w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) - Bitboard(0xff000000).relative(me)))) + (2 * w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) & Bitboard(0x3c3c3c00000000).relative(me))))) < ((((w::count(b, them, (w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them)))))) + w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(them)))) + w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) - Bitboard(0xff000000).relative(them)))) + (2 * w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) & Bitboard(0x3c3c3c00000000).relative(them))))) + 4)));
}
PLACEMENTS {
    backward_pawn, "backward-pawn", 2 =>
        (!(w::count(b, me, w::pawns(b, me)) < 2))
        && any!(v0 in squares((((w::pawns(b, me) - w::isolated(b, me)) - w::beside(b, me, (w::pawns(b, me) | w::ahead(b, me, w::pawns(b, me))))) - w::blocked(b, me))) => (((w::pawns(b, them) & w::forward(b, me, w::beside(b, me, w::forward(b, me, v0)))).any() || w::men(b, them).contains_all(w::forward(b, me, v0))) || (w::empty(b, me).contains_all(w::forward(b, me, v0)) && (!w::safe(b, me, v0, (w::forward(b, me, v0) | ((w::forward(b, me, w::forward(b, me, v0)) & Bitboard(0xff000000).relative(me)) & (w::empty(b, me) - w::pawn_attacks(b, them))))).any()))));
    overextended_pawn, "overextended-pawn", 2 =>
        any!(v0 in squares(((((w::pawns(b, me) & Bitboard(0xffffff00000000).relative(me)) - w::passed(b, me)) - w::forward(b, me, w::beside(b, me, ((w::pawns(b, me) | w::ahead_to(b, me, w::pawns(b, me), w::pawns(b, them))) - w::pawns(b, them))))) & w::control(b, them))) => (!(w::count(b, me, w::battery(b, them, v0)) < w::count(b, me, w::battery(b, me, v0)))));
    blockaded_passed_pawn, "blockaded-passed-pawn", 2 =>
        ((w::pawns(b, me) & w::passed(b, me)) & w::backward(b, me, w::men(b, them))).any();
    unstoppable_pawn, "unstoppable-pawn", 2 =>
        (!w::pieces(b, them).any())
        && ((w::pawns(b, me) & w::passed(b, me)) & w::unstoppable(b, me)).any();
    rook_behind_passed_pawn, "rook-behind-passed-pawn", 2 =>
        any!(v0 in squares((w::rooks(b, me) & w::file(b, me, (w::passed(b, me) | w::passed(b, them))))) => any!(v1 in squares(((w::passed(b, me) | w::passed(b, them)) & w::file(b, me, v0))) => (w::behind(b, me, (v1 & w::pawns(b, me))) | w::ahead(b, me, (v1 & w::pawns(b, them)))).contains_all(v0)
        && (!((w::men(b, me) | w::men(b, them)) & w::between(b, me, v0, v1)).any())));
    minority_attack, "minority-attack", 2 =>
        any!(v0 in [Bitboard(0x707070707070707).relative(me), Bitboard(0xe0e0e0e0e0e0e0e0).relative(me)] => (w::count(b, me, (w::pawns(b, me) & v0)) == 2)
        && (!((w::pawns(b, me) & v0) & w::behind(b, me, (w::pawns(b, me) & v0))).any())
        && (w::count(b, me, (w::pawns(b, them) & v0)) == 3)
        && (!(w::king(b, me) & w::file(b, me, (v0 | w::beside(b, me, v0)))).any())
        && w::beside(b, me, w::file(b, me, (w::pawns(b, me) & v0))).contains_all((w::pawns(b, me) & v0))
        && any!(v1 in squares((((w::pawns(b, me) & v0) & Bitboard(0xffffffff000000).relative(me)) & w::behind(b, me, w::beside(b, me, ((w::pawns(b, them) & v0) & w::half_open_files(b, me)))))) => (((v1 | w::ahead_to(b, me, v1, (w::pawns(b, me) | w::pawns(b, them)))) - ((w::pawns(b, me) | w::pawns(b, them)) - v1)) & w::backward(b, me, w::beside(b, me, (((w::pawns(b, them) & v0) & w::half_open_files(b, me)) & Bitboard(0xffffffffffff).relative(me))))).any())
        && (!(((w::turn(b, me) && (w::lead(b, me, (w::pawns(b, me) | w::pawns(b, them))) < 0)) && w::winnable(b, me, (w::pawns(b, them) & w::file(b, me, (v0 | w::beside(b, me, v0))))).any()) || ((w::turn(b, them) && (w::lead(b, them, (w::pawns(b, them) | w::pawns(b, me))) < 0)) && w::winnable(b, them, (w::pawns(b, me) & w::file(b, them, (v0 | w::beside(b, them, v0))))).any()))));
    pawn_storm, "pawn-storm", 2 =>
        (!w::endgame(b, me))
        && w::castled(b, them)
        && ((w::pawns(b, me) & w::wing(b, me, w::king(b, them))) & Bitboard(0xffffffff000000).relative(me)).any()
        && (!(w::count(b, me, ((w::pawns(b, me) & w::wing(b, me, w::king(b, them))) & Bitboard(0xffffffff000000).relative(me))) < 2))
        && (!(w::count(b, me, (((w::pawns(b, me) & w::wing(b, me, w::king(b, them))) & Bitboard(0xffffffff000000).relative(me)) - (w::blocked(b, me) - w::pawn_attacks(b, them)))) < 2));
    spare_tempo, "spare-tempo", 2 =>
        w::pawn_endgame(b, me)
        && any!(v0 in squares(((w::pawns(b, me) & w::backward(b, me, (Bitboard(0xffffffffffffff).relative(me) - w::pawn_attacks(b, them)))) - w::unstoppable(b, me))) => w::first(b, me, w::safe(b, me, v0, ((w::moves(b, me, v0) & w::file(b, me, v0)) & (Bitboard(0xffffffffffffff).relative(me) - w::pawn_attacks(b, them))))).any())
        && (!fold!(Bitboard::EMPTY, |=, v0 in (w::pawns(b, them) & w::backward(b, them, (Bitboard(0xffffffffffffff).relative(them) - w::pawn_attacks(b, me)))) => w::first(b, them, w::safe(b, them, v0, ((w::moves(b, them, v0) & w::file(b, them, v0)) & (Bitboard(0xffffffffffffff).relative(them) - w::pawn_attacks(b, me)))))).any());
    pawn_endgame, "pawn-endgame", 1 =>
        (!(w::pieces(b, me) | w::pieces(b, them)).any())
        && (w::pawns(b, me) | w::pawns(b, them)).any();
    knight_endgame, "knight-endgame", 1 =>
        (w::knights(b, me) | w::knights(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && w::knights(b, me).any()
        && w::knights(b, them).any();
    bishop_endgame, "bishop-endgame", 1 =>
        (w::bishops(b, me) | w::bishops(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && w::bishops(b, me).any()
        && w::bishops(b, them).any();
    rook_endgame, "rook-endgame", 1 =>
        (w::rooks(b, me) | w::rooks(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && w::rooks(b, me).any()
        && w::rooks(b, them).any();
    queen_endgame, "queen-endgame", 1 =>
        (w::queens(b, me) | w::queens(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && w::queens(b, me).any()
        && w::queens(b, them).any();
    pawn_race, "pawn-race", 1 =>
        (!(w::pieces(b, me) | w::pieces(b, them)).any())
        && w::passed(b, me).any()
        && w::passed(b, them).any()
        && w::unstoppable(b, me).any()
        && w::unstoppable(b, them).any();
    opposite_bishops_endgame, "opposite-bishops-endgame", 1 =>
        (w::bishops(b, me) | w::bishops(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && (w::count(b, me, w::bishops(b, me)) == 1)
        && (w::count(b, me, w::bishops(b, them)) == 1)
        && ((w::bishops(b, me) | w::bishops(b, them)) & w::light(b, me)).any()
        && ((w::bishops(b, me) | w::bishops(b, them)) & w::dark(b, me)).any();
    bishop_vs_knight_endgame, "bishop-vs-knight-endgame", 2 =>
        (w::bishops(b, me) | w::bishops(b, them)).contains_all(w::pieces(b, me))
        && (w::knights(b, me) | w::knights(b, them)).contains_all(w::pieces(b, them))
        && (w::count(b, me, w::bishops(b, me)) == 1)
        && (w::count(b, me, w::knights(b, them)) == 1);
    lucena_position, "lucena-position", 2 =>
        (w::rooks(b, me) | w::rooks(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && (w::count(b, me, w::rooks(b, me)) == 1)
        && (w::count(b, me, w::rooks(b, them)) == 1)
        && (w::count(b, me, (w::pawns(b, me) | w::pawns(b, them))) == 1)
        && any!(v0 in squares(((w::pawns(b, me) - w::rim(b, me)) & Bitboard(0xff000000000000).relative(me))) => (w::king(b, me) == w::forward(b, me, v0))
        && w::file(b, me, w::between(b, me, v0, (w::file(b, me, w::king(b, them)) & Bitboard(0xff000000000000).relative(me)))).contains_all(w::rooks(b, me)));
    philidor_position, "philidor-position", 2 =>
        (w::rooks(b, me) | w::rooks(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && (w::count(b, me, w::rooks(b, me)) == 1)
        && (w::count(b, me, w::rooks(b, them)) == 1)
        && (w::count(b, me, (w::pawns(b, me) | w::pawns(b, them))) == 1)
        && Bitboard(0xff0000).relative(me).contains_all(w::rooks(b, me))
        && (!(w::king(b, them) & Bitboard(0xffffff).relative(me)).any())
        && any!(v0 in squares((w::pawns(b, them) - Bitboard(0xffffff).relative(me))) => (Bitboard(0xffff).relative(me) & w::file(b, me, (v0 | w::beside(b, me, v0)))).contains_all(w::king(b, me))
        && w::file(b, me, v0).contains_all(w::king(b, me)))
        && (!w::winnable(b, me, w::rooks(b, me)).any());
    wrong_bishop, "wrong-bishop", 2 =>
        (!w::pieces(b, them).any())
        && (w::bishops(b, me) | w::bishops(b, them)).contains_all(w::pieces(b, me))
        && (w::count(b, me, w::bishops(b, me)) == 1)
        && (w::pawns(b, me) & w::rim(b, me)).any()
        && w::file(b, me, w::first(b, me, w::pawns(b, me))).contains_all(w::pawns(b, me))
        && (!(w::bishops(b, me) & w::colour(b, me, (w::file(b, me, w::pawns(b, me)) & Bitboard(0xff00000000000000).relative(me)))).any())
        && (!(1 < w::distance(b, me, w::king(b, them), (w::file(b, me, w::pawns(b, me)) & Bitboard(0xff00000000000000).relative(me)))));
    vancura_position, "vancura-position", 2 =>
        (w::rooks(b, me) | w::rooks(b, them)).contains_all((w::pieces(b, me) | w::pieces(b, them)))
        && (w::count(b, me, w::rooks(b, me)) == 1)
        && (w::count(b, me, w::rooks(b, them)) == 1)
        && (w::count(b, me, (w::pawns(b, me) | w::pawns(b, them))) == 1)
        && any!(v0 in squares((((w::pawns(b, them) & w::rim(b, me)) & Bitboard(0xffffffffff00).relative(them)) & w::attacks(b, me, w::rooks(b, me)))) => w::ahead(b, them, v0).contains_all(w::rooks(b, them))
        && w::rank(b, me, v0).contains_all(w::rooks(b, me))
        && ((!(1 < w::distance(b, me, w::king(b, me), (Bitboard(0x81).relative(me) - w::file(b, me, v0))))) || (Bitboard(0xffffff).relative(me).contains_all(w::king(b, me)) && (w::distance(b, me, w::king(b, me), (Bitboard(0x81).relative(me) - w::file(b, me, v0))) == 2)))
        && (!(1 < w::distance(b, me, w::king(b, me), (Bitboard(0x81).relative(me) - w::file(b, me, v0))))))
        && (!w::winnable(b, me, w::rooks(b, me)).any());
    open_file_control, "open-file-control", 2 =>
        any!(v0 in squares((((Bitboard(0xff).relative(me) & w::file(b, me, (w::heavies(b, me) & w::open_files(b, me)))) - w::file(b, me, w::heavies(b, them))) & w::file(b, me, ((w::heavies(b, me) & w::open_files(b, me)) - w::behind(b, me, ((w::men(b, me) | w::men(b, them)) & Bitboard(0xffffffff).relative(me))))))) => w::first(b, me, ((w::heavies(b, me) & w::open_files(b, me)) & (w::file(b, me, v0) - w::winnable(b, me, ((w::heavies(b, me) & w::open_files(b, me)) & w::file(b, me, v0)))))).any()
        && (!any!(v1 in squares(w::heavies(b, them)) => w::safe(b, me, v1, (w::moves(b, me, v1) & w::file(b, me, v0))).any())));
    long_diagonal, "long-diagonal", 2 =>
        w::bishops(b, me).any()
        && any!(v0 in squares((w::bishops(b, me) & w::long_diagonals(b, me))) => (!((w::men(b, me) | w::men(b, them)) & w::between(b, me, v0, (w::centre(b, me) & w::colour(b, me, v0)))).any()));
    hole, "hole", 2 =>
        (!w::endgame(b, me))
        && ((((Bitboard(0xffff0000).relative(me) & (Bitboard(0x3c3c3c3c3c3c3c3c).relative(me) | (if w::castled(b, me) { w::file(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me)))) } else { w::nothing(b, me) }))) - w::pawn_reach(b, me)) & w::empty(b, me)) & w::minor_control(b, them)).any();
    outpost, "outpost", 2 =>
        any!(v0 in squares(((((w::anywhere(b, me) & Bitboard(0x7e7e7e000000).relative(me)) - (w::pawns(b, me) | w::pawns(b, them))) - w::pawn_reach(b, them)) & w::pawn_attacks(b, me))) => any!(v1 in squares(w::minors(b, me)) => w::within_two_moves(b, me, v1).contains_all(v0)));
    weak_colour_complex, "weak-colour-complex", 2 =>
        Bitboard(0xffff).relative(me).contains_all(w::king(b, me))
        && (w::queens(b, them).any() || (!w::endgame(b, me)))
        && any!(v0 in [w::light(b, me), w::dark(b, me)] => (!(w::count(b, me, (w::pawns(b, me) & ((((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, ((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me))))))) - Bitboard(0xff).relative(me)) - v0))) < 2))
        && (!(w::count(b, me, ((((((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, ((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me))))))) - Bitboard(0xff).relative(me)) - w::pawns(b, me)) - w::pawn_reach(b, me)) & v0)) < 3))
        && (!(w::count(b, me, (((((((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, ((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me))))))) - Bitboard(0xff).relative(me)) - w::pawns(b, me)) - w::pawn_reach(b, me)) & v0) & Bitboard(0xffffffffffff0000).relative(me))) < 2))
        && (!(w::bishops(b, me) & v0).any())
        && (w::queens(b, them) | (w::bishops(b, them) & v0)).any());
    weak_f_pawn, "weak-f-pawn", 2 =>
        w::pawns(b, me).contains_all(Bitboard(0x2000).relative(me))
        && w::control(b, them).contains_all(Bitboard(0x2000).relative(me))
        && (w::ring(b, me, w::king(b, me)) - w::double_control(b, me)).contains_all(Bitboard(0x2000).relative(me));
    centre_control, "centre-control", 2 =>
        (0 < (w::centre_count(b, me) - w::centre_count(b, them)))
        && (!((w::centre_count(b, me) - w::centre_count(b, them)) < 4));
    cramped_position, "cramped-position", 2 =>
        (15 < w::move_number(b, me))
        && (!(w::count(b, me, w::pieces(b, me)) < 2))
        && Bitboard(0xffffff).relative(me).contains_all(w::pieces(b, me))
        && (!(w::lead(b, me, (w::pieces(b, me) | w::pieces(b, them))) < 0))
        && (!(w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) < 0))
        && ((((w::count(b, me, (w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me)))))) + w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)))) + w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) - Bitboard(0xff000000).relative(me)))) + (2 * w::count(b, me, ((w::pawns(b, me) & (((Bitboard(0xffffffff000000).relative(me) - w::behind(b, me, w::pawns(b, me))) - w::isolated(b, me)) - (w::pawns(b, me) & ((w::pawn_attacks(b, them) - w::pawn_attacks(b, me)) - Bitboard(0xff000000).relative(me))))) & Bitboard(0x3c3c3c00000000).relative(me))))) < (((w::count(b, them, (w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them)))))) + w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(them)))) + w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) - Bitboard(0xff000000).relative(them)))) + (2 * w::count(b, them, ((w::pawns(b, them) & (((Bitboard(0xffffffff000000).relative(them) - w::behind(b, them, w::pawns(b, them))) - w::isolated(b, them)) - (w::pawns(b, them) & ((w::pawn_attacks(b, me) - w::pawn_attacks(b, them)) - Bitboard(0xff000000).relative(them))))) & Bitboard(0x3c3c3c00000000).relative(them))))))
        && (!((3 * fold!(0, +=, v0 in w::pieces(b, them) => w::count(b, them, w::safe(b, them, v0, w::moves(b, them, v0))))) < (4 * fold!(0, +=, v0 in w::pieces(b, me) => w::count(b, me, w::safe(b, me, v0, w::moves(b, me, v0)))))))
        && (!(fold!(0, +=, v0 in w::pieces(b, them) => w::count(b, them, w::safe(b, them, v0, w::moves(b, them, v0)))) < (fold!(0, +=, v0 in w::pieces(b, me) => w::count(b, me, w::safe(b, me, v0, w::moves(b, me, v0)))) + 6)))
        && (!((3 * fold!(0, +=, v0 in w::pieces(b, them) => w::count(b, them, w::safe(b, them, v0, w::moves(b, them, v0))))) < (5 * fold!(0, +=, v0 in w::pieces(b, me) => w::count(b, me, w::safe(b, me, v0, w::moves(b, me, v0)))))));
    knight_on_the_rim, "knight-on-the-rim", 2 =>
        w::knights(b, me).any()
        && (w::knights(b, me) & w::rim(b, me)).any();
    centralised_knight, "centralised-knight", 2 =>
        w::knights(b, me).any()
        && (w::knights(b, me) & w::centre(b, me)).any();
    knight_outpost, "knight-outpost", 2 =>
        (((w::knights(b, me) & Bitboard(0x7e7e7e000000).relative(me)) - w::pawn_reach(b, them)) & w::pawn_attacks(b, me)).any();
    octopus_knight, "octopus-knight", 2 =>
        (((w::knights(b, me) & Bitboard(0x3c0000000000).relative(me)) - w::pawn_reach(b, them)) & w::pawn_attacks(b, me)).any();
    dominated_knight, "dominated-knight", 2 =>
        w::knights(b, me).any()
        && any!(v0 in squares((((w::knights(b, me) & w::developed(b, me)) - w::pinned(b, me)) - w::leaps(b, me, w::king(b, them)))) => w::control(b, them).contains_all(((w::leaps(b, me, v0) - w::men(b, me)) - w::king(b, them)))
        && (w::leaps(b, me, v0) - w::men(b, me)).any()
        && (!(w::count(b, me, (w::leaps(b, me, v0) - w::men(b, me))) < w::count(b, me, (w::leaps(b, me, v0) & w::men(b, me)))))
        && (!w::safe(b, me, v0, (w::leaps(b, me, v0) - w::men(b, me))).any())
        && ((!(v0 & w::outposts(b, me)).any()) || w::winnable(b, me, v0).any()));
    good_knight_vs_bad_bishop, "good-knight-vs-bad-bishop", 2 =>
        (w::knights(b, me) | w::knights(b, them)).contains_all(w::minors(b, me))
        && (w::bishops(b, me) | w::bishops(b, them)).contains_all(w::minors(b, them))
        && (w::count(b, me, w::knights(b, me)) == 1)
        && (w::count(b, me, w::bishops(b, them)) == 1)
        && (!(w::count(b, me, ((w::fixed(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, w::bishops(b, them)))) < 2))
        && (w::count(b, me, (w::fixed(b, them) & (Bitboard(0x3c3c3c3c3c3c3c3c).relative(me) - ((w::fixed(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, w::bishops(b, them)))))) < w::count(b, me, ((w::fixed(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, w::bishops(b, them)))))
        && (((w::fixed(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, w::bishops(b, them))) & w::blocked(b, them)).any()
        && ((((w::fixed(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, w::bishops(b, them))) & w::diagonals(b, me, w::bishops(b, them))) & w::ahead(b, them, w::rank(b, me, w::bishops(b, them)))).any()
        && (!(1 < w::count(b, me, (w::attacks(b, me, w::bishops(b, them)) & (Bitboard(0xffffffff).relative(me) - w::men(b, them))))))
        && (w::outposts(b, me) & w::within_two_moves(b, me, w::knights(b, me))).any();
    fianchetto, "fianchetto", 2 =>
        ((w::bishops(b, me) & Bitboard(0x4200).relative(me)) & w::behind(b, me, w::pawns(b, me))).any();
    bad_bishop, "bad-bishop", 2 =>
        (!(w::count(b, me, (w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me))) < 2))
        && any!(v0 in squares(w::bishops(b, me)) => (!(w::count(b, me, ((w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, v0))) < 2))
        && (((w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, v0)) & w::blocked(b, me)).any()
        && (w::count(b, me, ((w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) - ((w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, v0)))) < w::count(b, me, ((w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, v0))))
        && ((((w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, v0)) & w::diagonals(b, me, v0)) & w::ahead(b, me, w::rank(b, me, v0))).any()
        && (!(1 < w::count(b, me, (w::attacks(b, me, v0) & (Bitboard(0xffffffff00000000).relative(me) - w::men(b, me)))))));
    good_bishop, "good-bishop", 2 =>
        (!(w::count(b, me, (w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me))) < 2))
        && any!(v0 in squares(w::bishops(b, me)) => (!((w::fixed(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)) & w::colour(b, me, v0)).any()));
    raking_bishops, "raking-bishops", 2 =>
        (!(w::count(b, me, w::bishops(b, me)) < 2))
        && Bitboard(0xffff000000000000).relative(me).contains_all(w::king(b, them))
        && any!(v0 in squares((w::bishops(b, me) & w::light(b, me))) => any!(v1 in squares((w::bishops(b, me) & w::dark(b, me))) => any!(v2 in [w::rising(b, me, (v0 | v1)), w::falling(b, me, (v0 | v1))] => ((w::beside(b, me, (v2 & w::light(b, me))) & v2) & w::dark(b, me)).any()
        && ((v2 & (w::king_zone(b, them) | w::king(b, them))) & w::light(b, me)).any()
        && ((v2 & (w::king_zone(b, them) | w::king(b, them))) & w::dark(b, me)).any()
        && (((v2 & (w::king_zone(b, them) | w::king(b, them))) & w::diagonals_to(b, me, (v0 | v1), ((w::men(b, me) | w::men(b, them)) - w::queens(b, me)))) & w::light(b, me)).any()
        && (((v2 & (w::king_zone(b, them) | w::king(b, them))) & w::diagonals_to(b, me, (v0 | v1), ((w::men(b, me) | w::men(b, them)) - w::queens(b, me)))) & w::dark(b, me)).any())));
    rook_on_open_file, "rook-on-open-file", 2 =>
        (w::rooks(b, me) & w::open_files(b, me)).any();
    rook_on_half_open_file, "rook-on-half-open-file", 2 =>
        ((w::rooks(b, me) - w::file(b, me, w::pawns(b, me))) & w::file(b, me, w::pawns(b, them))).any();
    rook_on_seventh, "rook-on-seventh", 2 =>
        (w::rooks(b, me) & Bitboard(0xff000000000000).relative(me)).any();
    two_rooks_on_seventh, "two-rooks-on-seventh", 2 =>
        (!(w::count(b, me, w::rooks(b, me)) < 2))
        && (w::rooks(b, me) & Bitboard(0xff000000000000).relative(me)).any()
        && (!(w::count(b, me, (w::rooks(b, me) & Bitboard(0xff000000000000).relative(me))) < 2));
    doubled_rooks, "doubled-rooks", 2 =>
        (!(w::count(b, me, w::rooks(b, me)) < 2))
        && any!(v0 in squares((w::rooks(b, me) & w::behind(b, me, w::rooks(b, me)))) => (!((w::men(b, me) | w::men(b, them)) & w::between(b, me, w::first(b, me, (w::rooks(b, me) & w::ahead(b, me, v0))), v0)).any()));
    connected_rooks, "connected-rooks", 2 =>
        (!(w::count(b, me, w::rooks(b, me)) < 2))
        && (!(w::count(b, me, (w::rooks(b, me) & Bitboard(0xff).relative(me))) < 2))
        && any!(v0 in squares(((w::rooks(b, me) & Bitboard(0xff).relative(me)) - w::last(b, me, (w::rooks(b, me) & Bitboard(0xff).relative(me))))) => (!((w::men(b, me) | w::men(b, them)) & w::between(b, me, v0, w::first(b, me, ((((w::rooks(b, me) & Bitboard(0xff).relative(me)) - Bitboard(0x1).relative(me)) - w::between(b, me, Bitboard(0x1).relative(me), v0)) - v0)))).any()));
    boxed_in_rook, "boxed-in-rook", 2 =>
        (!(w::king(b, me) & Bitboard(0x808080808080808).relative(me)).any())
        && ((w::cornered(b, me) & w::behind(b, me, w::pawns(b, me))) & w::behind(b, me, (w::pawns(b, me) & Bitboard(0xffff00).relative(me)))).any();
    alekhines_gun, "alekhines-gun", 2 =>
        (!(w::count(b, me, w::rooks(b, me)) < 2))
        && w::queens(b, me).any()
        && any!(v0 in squares((w::queens(b, me) & w::file(b, me, (w::rooks(b, me) & w::behind(b, me, w::rooks(b, me)))))) => (!(w::count(b, me, ((w::rooks(b, me) & w::file(b, me, v0)) & w::ahead(b, me, v0))) < 2))
        && (!(w::count(b, me, ((w::rooks(b, me) & w::file(b, me, v0)) & w::ahead_to(b, me, v0, ((w::men(b, me) | w::men(b, them)) - (w::rooks(b, me) & w::file(b, me, v0)))))) < 2)));
    queen_rook_battery, "queen-rook-battery", 2 =>
        any!(v0 in squares(w::queens(b, me)) => any!(v1 in squares((w::rooks(b, me) & w::file(b, me, v0))) => (!((w::men(b, me) | w::men(b, them)) & w::between(b, me, v0, v1)).any())
        && w::last(b, me, ((w::ahead_to(b, me, w::last(b, me, (v0 | v1)), ((w::men(b, me) | w::men(b, them)) - w::heavies(b, me))) - w::men(b, me)) & Bitboard(0xffffffff00000000).relative(me))).any()));
    queen_bishop_battery, "queen-bishop-battery", 2 =>
        any!(v0 in squares(w::queens(b, me)) => any!(v1 in squares((w::bishops(b, me) & w::diagonals(b, me, v0))) => (!((w::men(b, me) | w::men(b, them)) & w::between(b, me, v0, v1)).any())
        && ((w::diagonals_to(b, me, w::last(b, me, (v0 | v1)), (w::men(b, me) | w::men(b, them))) & w::beyond(b, me, w::first(b, me, (v0 | v1)), w::last(b, me, (v0 | v1)))) & (Bitboard(0xffffffff00000000).relative(me) - w::men(b, me))).any()));
    centralised_queen, "centralised-queen", 2 =>
        any!(v0 in squares((w::queens(b, me) & w::centre(b, me))) => (!w::winnable(b, me, v0).any()));
    extra_pawn, "extra-pawn", 2 =>
        (0 < w::lead(b, me, (w::pawns(b, me) | w::pawns(b, them))))
        && (w::lead(b, me, (w::minors(b, me) | w::minors(b, them))) == 0)
        && (w::lead(b, me, (w::rooks(b, me) | w::rooks(b, them))) == 0)
        && (w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) == 0);
    extra_piece, "extra-piece", 2 =>
        (w::lead(b, me, (w::pieces(b, me) | w::pieces(b, them))) == 1)
        && (!(w::lead(b, me, (w::minors(b, me) | w::minors(b, them))) < 0))
        && (!(w::lead(b, me, (w::rooks(b, me) | w::rooks(b, them))) < 0))
        && (!(w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) < 0));
    exchange_up, "exchange-up", 2 =>
        (w::lead(b, me, (w::rooks(b, me) | w::rooks(b, them))) == 1)
        && (w::lead(b, me, (w::minors(b, me) | w::minors(b, them))) == -1)
        && (w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) == 0);
    bishop_pair, "bishop-pair", 2 =>
        (!(w::count(b, me, w::bishops(b, me)) < 2))
        && (w::bishops(b, me) & w::light(b, me)).any()
        && (w::bishops(b, me) & w::dark(b, me)).any()
        && (!(((!(w::count(b, them, w::bishops(b, them)) < 2)) && (w::bishops(b, them) & w::light(b, them)).any()) && (w::bishops(b, them) & w::dark(b, them)).any()));
    bishop_vs_knight, "bishop-vs-knight", 2 =>
        (w::lead(b, me, (w::bishops(b, me) | w::bishops(b, them))) == 1)
        && (w::lead(b, me, (w::knights(b, me) | w::knights(b, them))) == -1)
        && (w::lead(b, me, (w::rooks(b, me) | w::rooks(b, them))) == 0)
        && (w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) == 0);
    opposite_coloured_bishops, "opposite-coloured-bishops", 1 =>
        (w::count(b, me, w::bishops(b, me)) == 1)
        && (w::count(b, me, w::bishops(b, them)) == 1)
        && ((w::bishops(b, me) | w::bishops(b, them)) & w::light(b, me)).any()
        && ((w::bishops(b, me) | w::bishops(b, them)) & w::dark(b, me)).any();
    queen_vs_two_rooks, "queen-vs-two-rooks", 2 =>
        (w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) == 1)
        && (w::lead(b, me, (w::rooks(b, me) | w::rooks(b, them))) == -2)
        && (w::lead(b, me, (w::minors(b, me) | w::minors(b, them))) == 0);
    rook_vs_two_minors, "rook-vs-two-minors", 2 =>
        (w::lead(b, me, (w::rooks(b, me) | w::rooks(b, them))) == 1)
        && (w::lead(b, me, (w::minors(b, me) | w::minors(b, them))) == -2)
        && (w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) == 0);
    piece_vs_pawns, "piece-vs-pawns", 2 =>
        (w::lead(b, me, (w::minors(b, me) | w::minors(b, them))) == 1)
        && (w::lead(b, me, (w::rooks(b, me) | w::rooks(b, them))) == 0)
        && (w::lead(b, me, (w::queens(b, me) | w::queens(b, them))) == 0)
        && (!(-2 < w::lead(b, me, (w::pawns(b, me) | w::pawns(b, them)))));
    queenless_middlegame, "queenless-middlegame", 1 =>
        (!(w::queens(b, me) | w::queens(b, them)).any())
        && (!(w::count(b, me, (w::minors(b, me) | w::rooks(b, me))) < 4))
        && (!(w::count(b, me, (w::minors(b, them) | w::rooks(b, them))) < 4));
    check, "check", 2 =>
        w::turn(b, me)
        && w::checkers(b, me).any();
    king_in_the_centre, "king-in-the-centre", 2 =>
        Bitboard(0x1818181818181818).relative(me).contains_all(w::king(b, me))
        && (10 < w::move_number(b, me))
        && w::queens(b, them).any()
        && (!w::endgame(b, me));
    lost_castling, "lost-castling", 2 =>
        (!w::can_castle(b, me))
        && (!w::castled(b, me))
        && (!w::endgame(b, me));
    opposite_side_castling, "opposite-side-castling", 1 =>
        w::castled(b, me)
        && w::castled(b, them)
        && (!(w::king(b, me) & w::wing(b, me, w::king(b, them))).any())
        && (w::pawns(b, me) & ((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, ((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me)))))))).any()
        && (w::pawns(b, them) & ((w::king(b, them) | w::beside(b, them, w::king(b, them))) | w::forward(b, them, ((w::king(b, them) | w::beside(b, them, w::king(b, them))) | w::forward(b, them, (w::king(b, them) | w::beside(b, them, w::king(b, them)))))))).any();
    pawn_shield, "pawn-shield", 2 =>
        w::castled(b, me)
        && (!(w::count(b, me, ((w::pawns(b, me) & Bitboard(0xffff00).relative(me)) & w::shield_files(b, me))) < 3))
        && w::file(b, me, ((w::pawns(b, me) & Bitboard(0xffff00).relative(me)) & w::shield_files(b, me))).contains_all(w::shield_files(b, me));
    broken_pawn_shield, "broken-pawn-shield", 2 =>
        w::castled(b, me)
        && ((w::shield_files(b, me) - w::file(b, me, (w::pawns(b, me) & Bitboard(0xbdffff00).relative(me)))) | (w::shield_files(b, me) & w::file(b, me, (w::pawns(b, me) & w::behind(b, me, w::pawns(b, me)))))).any();
    exposed_king, "exposed-king", 2 =>
        (!(w::pawns(b, me) & ((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, ((w::king(b, me) | w::beside(b, me, w::king(b, me))) | w::forward(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me)))))))).any())
        && w::heavies(b, them).any()
        && (w::queens(b, them).any() || (!(w::count(b, me, w::rooks(b, them)) < 2)))
        && (!(1 < w::count(b, me, (w::pawns(b, me) & w::forward(b, me, w::forward(b, me, w::forward(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me))))))))));
    open_file_near_king, "open-file-near-king", 2 =>
        ((w::heavies(b, them) & w::file(b, me, (w::king(b, me) | w::beside(b, me, w::king(b, me))))) - w::file(b, me, w::pawns(b, them))).any();
    weak_back_rank, "weak-back-rank", 2 =>
        Bitboard(0xff).relative(me).contains_all(w::king(b, me))
        && (!(w::ring(b, me, w::king(b, me)) & ((Bitboard(0xff00).relative(me) - w::men(b, me)) - w::control(b, them))).any())
        && (!(1 < w::count(b, me, (w::heavies(b, me) & Bitboard(0xff).relative(me)))))
        && (w::heavies(b, them) & w::open_files(b, me)).any();
    outnumbered_king, "outnumbered-king", 2 =>
        (!(w::count(b, me, fold!(Bitboard::EMPTY, |=, v0 in w::pieces(b, them) => if (w::attacks(b, me, v0) & w::king_zone(b, me)).any() { v0 } else { Bitboard::EMPTY })) < 2))
        && (!(w::count(b, me, fold!(Bitboard::EMPTY, |=, v0 in w::pieces(b, them) => if (w::attacks(b, me, v0) & w::king_zone(b, me)).any() { v0 } else { Bitboard::EMPTY })) < (w::count(b, me, fold!(Bitboard::EMPTY, |=, v0 in w::pieces(b, me) => if ((v0 | w::attacks(b, me, v0)) & w::king_zone(b, me)).any() { v0 } else { Bitboard::EMPTY })) + 2)));
    lead_in_development, "lead-in-development", 2 =>
        w::opening(b, me)
        && ((w::count(b, them, ((w::developed(b, them) - w::rooks(b, them)) | (w::rooks(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(them)))) + (if (w::castled(b, them) && (!(w::rooks(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(them)).any())) { 1 } else { 0 })) < (w::count(b, me, ((w::developed(b, me) - w::rooks(b, me)) | (w::rooks(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)))) + (if (w::castled(b, me) && (!(w::rooks(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)).any())) { 1 } else { 0 })))
        && (!((w::count(b, me, ((w::developed(b, me) - w::rooks(b, me)) | (w::rooks(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)))) + (if (w::castled(b, me) && (!(w::rooks(b, me) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(me)).any())) { 1 } else { 0 })) < ((w::count(b, them, ((w::developed(b, them) - w::rooks(b, them)) | (w::rooks(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(them)))) + (if (w::castled(b, them) && (!(w::rooks(b, them) & Bitboard(0x3c3c3c3c3c3c3c3c).relative(them)).any())) { 1 } else { 0 })) + 2)));
    undeveloped_piece, "undeveloped-piece", 2 =>
        (10 < w::move_number(b, me))
        && (!w::endgame(b, me))
        && (w::minors(b, me) - w::developed(b, me)).any();
    development_complete, "development-complete", 2 =>
        (!w::endgame(b, me))
        && w::developed(b, me).contains_all(w::minors(b, me))
        && w::castled(b, me)
        && (!(w::count(b, me, (w::rooks(b, me) & w::straights_to(b, me, w::rooks(b, me), (w::men(b, me) | w::men(b, them))))) < 2));
    early_queen, "early-queen", 2 =>
        w::opening(b, me)
        && (!(w::count(b, me, (w::minors(b, me) - w::developed(b, me))) < 2))
        && (w::queens(b, me) & Bitboard(0xffffffffffff0000).relative(me)).any();
    cut_off_king, "cut-off-king", 2 =>
        w::endgame(b, me)
        && any!(v0 in squares(w::rooks(b, me)) => any!(v1 in squares(((w::passed(b, me) - w::behind(b, me, w::king(b, them))) | w::passed(b, them))) => (w::file(b, me, w::between(b, me, w::king(b, them), (w::file(b, me, v1) & w::rank(b, me, w::king(b, them))))).contains_all(v0) || w::rank(b, me, w::between(b, me, w::king(b, them), (w::rank(b, me, v1) & w::file(b, me, w::king(b, them))))).contains_all(v0))
        && (!(((if w::file(b, me, w::between(b, me, w::king(b, them), (w::file(b, me, v1) & w::rank(b, me, w::king(b, them))))).contains_all(v0) { (w::file(b, me, v0) & w::rank(b, me, w::ring(b, me, w::king(b, them)))) } else { (w::rank(b, me, v0) & w::file(b, me, w::ring(b, me, w::king(b, them)))) }) - w::attacks(b, me, v0)) - v0).any())
        && (w::file(b, me, w::between(b, me, w::king(b, them), (w::file(b, me, v1) & w::rank(b, me, w::king(b, them))))).contains_all(v0) || (!(v0 & w::rank(b, me, (w::ahead(b, me, w::forward(b, me, (v1 & w::pawns(b, me)))) | w::behind(b, me, (v1 & w::pawns(b, them)))))).any())))
        && (!w::winnable(b, me, v0).any()));
    opposition, "opposition", 2 =>
        w::pawn_endgame(b, me)
        && (w::count(b, me, w::between(b, me, w::king(b, me), w::king(b, them))) == 1)
        && w::straights(b, me, w::king(b, them)).contains_all(w::king(b, me))
        && w::turn(b, them);
    distant_opposition, "distant-opposition", 2 =>
        w::pawn_endgame(b, me)
        && (((w::count(b, me, w::between(b, me, w::king(b, me), w::king(b, them))) == 3) || (w::count(b, me, w::between(b, me, w::king(b, me), w::king(b, them))) == 5)) || ((w::count(b, me, w::between(b, me, w::king(b, me), w::king(b, them))) == 1) && w::diagonals(b, me, w::king(b, them)).contains_all(w::king(b, me))))
        && w::turn(b, them);
    key_square, "key-square", 2 =>
        w::pawn_endgame(b, me)
        && any!(v0 in squares(w::passed(b, me)) => (if w::rim(b, me).contains_all(v0) { (w::file(b, me, w::beside(b, me, v0)) & Bitboard(0xffff000000000000).relative(me)) } else { (w::file(b, me, (v0 | w::beside(b, me, v0))) & ((if Bitboard(0xffffff00).relative(me).contains_all(v0) { w::rank(b, me, w::forward(b, me, w::forward(b, me, v0))) } else { (if Bitboard(0xff00000000).relative(me).contains_all(v0) { Bitboard(0xffff0000000000).relative(me) } else { Bitboard(0xffff000000000000).relative(me) }) }) - v0)) }).contains_all(w::king(b, me))
        && (!((v0 & (w::ring(b, me, w::king(b, them)) - w::control(b, me))) | fold!(Bitboard::EMPTY, |=, v1 in (((v0 & (w::rim(b, me) - w::control(b, me))) | w::ahead_to(b, me, (v0 & (w::rim(b, me) - w::control(b, me))), w::control(b, me))) - w::control(b, me)) => if (!((((if w::turn(b, them) { 1 } else { 0 }) + w::count(b, me, (w::ahead(b, me, v0) - Bitboard(0xff0000).relative(me)))) - w::count(b, me, (w::ahead(b, me, v1) - Bitboard(0xff0000).relative(me)))) < w::distance(b, me, w::king(b, them), v1))) { v1 } else { Bitboard::EMPTY })).any()));
    square_of_the_pawn, "square-of-the-pawn", 2 =>
        w::pawn_endgame(b, me)
        && any!(v0 in squares(w::passed(b, them)) => w::catches(b, me, v0, 0));
    active_king, "active-king", 2 =>
        w::endgame(b, me)
        && (0 < (w::distance(b, me, w::king(b, them), w::centre(b, me)) - w::distance(b, me, w::king(b, me), w::centre(b, me))))
        && (!((w::distance(b, me, w::king(b, them), w::centre(b, me)) - w::distance(b, me, w::king(b, me), w::centre(b, me))) < 2))
        && ((!(w::pawns(b, me) | w::pawns(b, them)).any()) || (fold!(0, +=, v0 in (w::pawns(b, me) | w::pawns(b, them)) => w::distance(b, me, v0, w::king(b, me))) < fold!(0, +=, v0 in (w::pawns(b, them) | w::pawns(b, me)) => w::distance(b, them, v0, w::king(b, them)))));
    loose_piece, "loose-piece", 2 =>
        (!w::endgame(b, me))
        && any!(v0 in squares((((w::minors(b, me) | w::rooks(b, me)) & w::developed(b, me)) - w::control(b, me))) => any!(v1 in squares(((w::men(b, them) - w::attackers(b, them, v0)) - ((w::king(b, them) | w::pawns(b, them)) - w::file(b, me, (w::leaps(b, me, v0) | v0))))) => w::safe(b, me, v1, (w::posts(b, me, v1, v0) & w::moves(b, me, v1))).any()));
    hanging_piece, "hanging-piece", 2 =>
        any!(v0 in squares(((w::pieces(b, me) & w::control(b, them)) - w::control(b, me))) => any!(v1 in squares(w::takers(b, them, v0)) => (!w::attackers_without(b, me, v0, v1).any())));
    free_pawn, "free-pawn", 2 =>
        any!(v0 in squares(((w::pawns(b, me) & w::control(b, them)) - w::control(b, me))) => any!(v1 in squares(w::takers(b, them, v0)) => (!w::attackers_without(b, me, v0, v1).any())));
    underdefended_piece, "underdefended-piece", 2 =>
        any!(v0 in squares((((w::men(b, me) - w::king(b, me)) & w::control(b, them)) & w::control(b, me))) => (!(w::count(b, me, w::battery(b, them, v0)) < 2))
        && (w::count(b, me, w::battery(b, me, v0)) < w::count(b, me, w::battery(b, them, v0)))
        && w::winnable(b, me, v0).any());
    absolute_pin, "absolute-pin", 2 =>
        w::pinned(b, me).any();
    overloaded_piece, "overloaded-piece", 2 =>
        (!(w::count(b, me, (((w::men(b, me) - w::king(b, me)) & w::control(b, them)) & (w::control(b, me) - w::double_control(b, me)))) < 2))
        && any!(v0 in squares((w::men(b, me) & w::pieces(b, me))) => (!(w::count(b, me, (w::attacks(b, me, v0) & (((w::men(b, me) - w::king(b, me)) & w::control(b, them)) & (w::control(b, me) - w::double_control(b, me))))) < 2)));
    king_queen_aligned, "king-queen-aligned", 2 =>
        any!(v0 in squares((w::queens(b, me) & (w::straights(b, me, w::king(b, me)) | w::diagonals(b, me, w::king(b, me))))) => (!((w::men(b, me) | w::men(b, them)) & w::between(b, me, w::king(b, me), v0)).any())
        && any!(v1 in squares(((w::bishops(b, them) | w::rooks(b, them)) & ((if w::straights(b, me, w::king(b, me)).contains_all(v0) { (w::rooks(b, me) | w::rooks(b, them)) } else { (w::bishops(b, me) | w::bishops(b, them)) }) - w::line(b, me, w::king(b, me), v0)))) => (w::attacks(b, me, v1) & (w::line(b, me, w::king(b, me), v0) - w::men(b, them))).any() && (w::moves(b, me, v1) & (w::line(b, me, w::king(b, me), v0) & (((w::straights_to(b, me, (w::king(b, me) | v0), (w::men(b, me) | w::men(b, them))) | w::diagonals_to(b, me, (w::king(b, me) | v0), (w::men(b, me) | w::men(b, them)))) - w::king(b, me)) - v0))).any()));
    discovered_attack_threat, "discovered-attack-threat", 2 =>
        any!(v0 in squares((w::king(b, them) | w::queens(b, them))) => any!(v1 in squares((w::men(b, me) & w::screens(b, me, v0))) => ((w::moves(b, me, v1) - w::line(b, me, v1, v0)) - (if (v1 == w::king(b, me)) { w::control(b, them) } else { w::nothing(b, me) })).any()));
}
}
