if exists('b:current_syntax')
  finish
endif

syntax keyword ssfDeclaration scene action var persistent const enum func character extern command was let
syntax keyword ssfControl if then else while break return choice once as otherwise timeout and or not
syntax keyword ssfControl jump goto call call_extern ending send fork join spawn kill with if_tag if_tag_n if_counter
syntax keyword ssfStatement load_image load_audio set_text set_background play stop_all show tag untag add_dialog
syntax keyword ssfStatement switch_dialog counter_set counter_add show_motion animate extend pause ask wait
syntax keyword ssfConstant on off true false none
syntax match ssfNumber /\<\d\+\(\.\d\+\)\=\>/
syntax match ssfComment +//.*+ contains=@Spell
syntax region ssfString start=/"/ end=/"/ contains=ssfEscape,ssfMarkup,ssfHole,@Spell
syntax region ssfRaw start=/\<r"/ end=/"/
syntax match ssfEscape /\\./ contained
syntax match ssfMarkup /\[\(\/\=[bi]\|\/\(color\|size\|ruby\)\|\(color\|size\|ruby\|wait\)=[^]["]*\)\]/ contained
syntax region ssfHole matchgroup=ssfEscape start=/\${/ end=/}/ contained contains=TOP
syntax sync minlines=200

highlight default link ssfDeclaration Keyword
highlight default link ssfControl Conditional
highlight default link ssfStatement Function
highlight default link ssfConstant Boolean
highlight default link ssfNumber Number
highlight default link ssfComment Comment
highlight default link ssfString String
highlight default link ssfRaw String
highlight default link ssfEscape Special
highlight default link ssfMarkup Special
highlight default link ssfHole Identifier

let b:current_syntax = 'ssf'
