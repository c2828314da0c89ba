if exists('b:current_syntax')
  finish
endif

" scripts/editor_keywords.py writes these lists.
syntax keyword ssfDeclaration scene enum record table character
syntax keyword ssfDeclaration action func screen style command
syntax keyword ssfDeclaration let var const
syntax keyword ssfDeclaration persistent kept extern was from
syntax keyword ssfControl if else match then
syntax keyword ssfControl and or not in
syntax keyword ssfControl if_tag if_tag_n goto call call_extern if_counter jump ending send join kill break continue pass return fork spawn with choice while for once as needs otherwise timeout
syntax keyword ssfStatement load_image load_audio set_text set_background play stop_all show tag add_dialog switch_dialog counter_set counter_add show_motion animate extend pause ask untag wait
syntax keyword ssfConstant on off true false none
syntax match ssfNumber /\<\d\+\(\.\d\+\)\=\>/
syntax match ssfComment +//.*+ contains=@Spell
syntax region ssfString start=/"/ end=/"/ contains=ssfEscape,ssfMarkup,ssfHole,@Spell
syntax region ssfRaw start=/\<r"/ end=/"/
syntax match ssfEscape /\\./ contained
syntax match ssfMarkup /\[\(\/\=\%([bius]\|shake\|wave\)\|next\|\/\%(color\|size\|ruby\|speed\|font\|outline\|align\|link\)\|\%(color\|size\|ruby\|wait\|next\|speed\|font\|outline\|align\|picture\|link\)=[^]["]*\)\]/ contained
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
