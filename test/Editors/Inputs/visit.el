;;; Compiles in the stock mode, and prints the word at which each message lands.
(prefer-coding-system 'utf-8)
(let ((output (compile "tbc --check --machine=numa=1 'my columns.tb'"))
      (deadline (+ (float-time) 60)))
  (while (and (get-buffer-process output) (< (float-time) deadline))
    (accept-process-output nil 0.05))
  (with-current-buffer output
    (when (save-excursion (goto-char (point-min)) (search-forward "\e[" nil t))
      (princ "colour\n")))
  ;; Notes are visited too.
  (setq compilation-skip-threshold 0)
  (while (ignore-errors (next-error) t)
    (with-current-buffer (window-buffer)
      (goto-char (window-point))
      (looking-at "[a-z_]*")
      (princ (format "%s line %d at %s;\n"
                     (buffer-name) (line-number-at-pos) (match-string 0))))))
